import { join } from "node:path";
import { expect, it } from "vitest";
import { serve } from "../support/github/connect.js";
import { restPull } from "../support/rest.js";
import { folder, precedent } from "../support/run.js";
import { ASKS, reviewed, team } from "../support/team.js";

it("advises --sample only where it would help", async () => {
  const cwd = folder();
  const refresh = await precedent(["refresh", "--offline"], { cwd });
  expect(refresh).toMatchObject({ code: 2, stderr: expect.stringMatching(/no database .* precedent import\.\n$/) });
  expect((await precedent(["mine", "--offline"], { cwd })).stderr).toContain("try --sample");
  expect((await precedent(["rules", "list", "--sample"], { cwd })).stderr).toContain("Run precedent mine --sample");
});

it("names the config's files from the working directory", async () => {
  const cwd = folder({ "precedent.config.yaml": "" });
  expect((await precedent(["export", "--to", "claude"], { cwd })).stderr).toContain("export in generated-skills.");
  const { stdout } = await precedent(["import", "-"], { cwd, input: JSON.stringify(restPull(1)) });
  expect(stdout).toContain(`into ${join("data", "reviews.db")}\n`);
});

it("points the next commands at the folder that --out named", async () => {
  const { run } = team(reviewed(1, 6, [ASKS.tests]));
  const { stdout } = await run("mine", "--offline", "--out", "our skills");
  expect(stdout).toContain("review --skills 'our skills', or go through precedent rules list --skill 'our skills'.");
  expect((await run("rules", "list", "--skill", "our skills")).stdout).toContain("add-tests");
  expect((await run("mine", "--offline")).stdout).toContain("precedent review, or go through precedent rules list.");
});

it("says in a subfolder that the checkout's config goes unread", async () => {
  const root = folder({
    ".git/HEAD": "",
    "precedent.config.yaml": "",
    "src/a.py": "",
    "other/precedent.config.yml": "",
  });
  const warnings = async (path, ...args) =>
    (await precedent(args, { cwd: join(root, path) })).stderr.split("\n").filter((line) => line.includes("not read"));
  const warning = `warning: ${join("..", "precedent.config.yaml")} is not read from this folder. Run precedent in ${root} to use it.`;
  for (const command of ["search x", "sync", "refresh --offline", "rules list", "export --to claude"]) {
    expect(await warnings("src", ...command.split(" "))).toEqual([warning]);
  }
  expect(await warnings(".", "search", "x")).toEqual([]);
  expect(await warnings("other", "search", "x")).toEqual([]);
  expect(await warnings("src", "search", "x", "--db", "a.db")).toEqual([]);
  expect(await warnings("src", "rules", "list", "--skill", "a")).toEqual([]);
});

it("says that search took an unknown option as text, even where that found something", async () => {
  const { run } = team(reviewed(1, 1, ["Please raise the timeout for offline runs."]));
  expect(await run("search", "timeout", "--offline")).toMatchObject({
    stdout: expect.stringContaining("offline runs"),
    stderr: expect.stringContaining("--offline is not an option of search"),
  });
  expect((await run("search", "--offline")).stderr).toBe("");
});

it("says that the database is empty after a first fetch has failed", async () => {
  const cwd = folder();
  const { env } = await serve([]);
  expect((await precedent(["mine", "--repo", "no/such"], { cwd, env })).code).toBe(2);
  expect(await precedent(["search", "timeout"], { cwd })).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("holds no history yet"),
  });
});
