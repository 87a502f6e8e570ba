import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { z } from "zod";
import { parseConfig } from "../../src/config/load-config.js";
import { findRepository } from "../../src/init/find-repository.js";
import { configJsonSchema, renderConfig } from "../../src/init/plan-init.js";
import { folder, precedent } from "../support/run.js";

function clone(remotes, files = {}) {
  const cwd = folder(files);
  execFileSync("git", ["init", "--quiet"], { cwd });
  for (const remote of Object.entries(remotes)) execFileSync("git", ["remote", "add", ...remote], { cwd });
  return cwd;
}

test("the commented config means the defaults, with or without its # signs, and fits the JSON Schema", () => {
  const text = renderConfig({ repos: ["example/widgets"] });
  const uncommented = text.replace(/^( *)# (?=\w+:)/gm, "$1");
  const expected = parseConfig("repos: example/widgets", "c.yaml");
  expect(uncommented).toContain("\n  recheckDays: 30\n");
  expect([parseConfig(text, "c.yaml"), parseConfig(uncommented, "c.yaml")]).toEqual([expected, expected]);

  const editor = z.fromJSONSchema(configJsonSchema());
  expect(editor.safeParse(parse(text)).error).toBeUndefined();
  expect(editor.safeParse({ export: { to: ["nowhere"] } }).success).toBe(false);
  expect(editor.safeParse({ repositories: [] }).success).toBe(false);
});

test.each([
  [{ origin: "git@github.com:example/widgets.git" }, "example/widgets"],
  [
    { origin: "https://github.com/fork/widgets", upstream: "https://name:secret@github.com/example/widgets.git" },
    "example/widgets",
  ],
  [{ origin: "ssh://git@git.example:2222/example/widgets.git" }, "example/widgets"],
  [{ origin: "github-work:example/widgets.git" }, "example/widgets"],
  [{ origin: "org-12@github.com:example/widgets.git" }, "example/widgets"],
  [{ origin: "server:/srv/widgets.git" }, undefined],
  [{ origin: "../widgets" }, undefined],
  [{}, undefined],
])("the remotes %j name %s", async (remotes, name) => {
  const root = clone(remotes);
  expect(await findRepository(root)).toEqual({ root, name });
});

test("init writes a config for this repository, and keeps it when run again", async () => {
  const cwd = clone({ origin: "https://github.com/example/widgets.git" }, { ".gitignore": "build" });
  const read = (path) => readFileSync(join(cwd, path), "utf8");
  expect((await precedent(["init", "--category", "perf", "--export", "claude"], { cwd })).code).toBe(0);
  const config = read("precedent.config.yaml");
  expect(parse(config)).toMatchObject({
    repos: ["example/widgets"],
    refresh: { categories: ["performance"] },
    export: { to: ["claude"] },
  });
  expect(existsSync(join(cwd, ".github"))).toBe(false);

  const again = await precedent(["init", "--workflow", "--json"], { cwd });
  expect(again.json().files.map(({ action }) => action)).toEqual(["kept", "unchanged", "unchanged", "written"]);
  expect(again.stderr).toContain("not on the npm registry");
  expect([read("precedent.config.yaml"), read(".gitignore")]).toEqual([
    config,
    "build\n/data/reviews.db*\n.precedent/\n",
  ]);
});

test("a database outside the folder gets no line in .gitignore", async () => {
  const cwd = clone({});
  await precedent(["init", "--db", "../reviews.db"], { cwd });
  expect(readFileSync(join(cwd, ".gitignore"), "utf8")).toBe(".precedent/\n");
});
