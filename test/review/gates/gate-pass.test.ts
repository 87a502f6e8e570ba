import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { afterEach, expect, test, vi } from "vitest";
import { findCheckout } from "../../../src/change/target/checkout.js";
import { localChange } from "../../../src/change/target/local-change.js";
import { listUncommitted } from "../../../src/change/target/worktree.js";
import { modeSettings } from "../../../src/config/review-settings.js";
import { gatePass } from "../../../src/review/gates/gate-pass.js";
import { folder } from "../../support/run.js";
import { repository } from "./repository.js";

afterEach(() => vi.unstubAllEnvs());

const simple = () => repository({ "a.py": "old\n", ".gitignore": "deps\n" }, { "a.py": "new\n" });

async function runGates({ root }, config, { asked, self, edit = (change) => change } = {}) {
  const uncommitted = self ? await listUncommitted(root) : undefined;
  const change = await localChange(await findCheckout(root), { base: "main", uncommitted });
  return gatePass({ kind: "gate", settings: modeSettings.parse(config), asked }).run({ change: edit(change) });
}

/** What a command prints, which only a failed gate reports. */
async function outputOf(repo, run, config = {}, options = {}) {
  const gates = [{ name: "probe", run: `${run}; exit 1`, paths: options.paths }];
  return (await runGates(repo, { ...config, gates }, options)).findings[0].evidence;
}

test("a failed gate blocks, the others still run, and paths select them", async () => {
  const gates = [
    { name: "lint", run: "echo bad name >&2; exit 3" },
    { name: "tests", run: "grep -q new a.py", paths: "*.py" },
    { name: "docs", run: "exit 1", paths: "docs" },
  ];
  const result = await runGates(simple(), { gates });
  expect(result.findings).toMatchObject([{ ruleId: "gate/lint", blocking: true, evidence: "bad name" }]);
  expect(result.ran.map(({ detail }) => detail.split("` ")[1])).toEqual(["exited with code 3", "passed"]);
  expect(result).toMatchObject({ incomplete: false, skipped: [{ name: "gate docs" }] });
});

test("gates work on a copy, which has the history but no remote, and is removed", async () => {
  const repo = simple();
  const output = await outputOf(repo, "pwd; echo spoilt > a.py; git log --format=%s; git remote; git tag spoilt");
  const [copy, ...rest] = output.split("\n");
  expect(rest).toEqual(["Change it", "Start"]);
  expect([existsSync(copy), repo.git("status", "--porcelain"), repo.git("tag")]).toEqual([false, "", ""]);
});

test("the copy of uncommitted work has its edits, new files and deletions, and only shared ignored files", async () => {
  const repo = repository({ "a.py": "1\n", "b.py": "1\n", ".gitignore": "deps\n.env\n" }, { "a.py": "2\n" });
  repo.write({ "a.py": "3\n", "b.py": null, "new/c.py": "4\n", "deps/lib": "5\n", ".env": "6\n" });
  const output = await outputOf(repo, "cat a.py b.py new/c.py deps/lib .env 2>&-", { share: "deps/" }, { self: true });
  expect(output).toBe("3\n4\n5");
  expect(readFileSync(join(repo.root, "deps/lib"), "utf8")).toBe("5\n");
});

test("a shared folder is not linked through a link that the change brings", async () => {
  const [repo, outside] = [simple(), folder()];
  symlinkSync(outside, join(repo.root, "web"));
  repo.commit("Link");
  repo.git("switch", "-q", "main");
  repo.write({ "web/deps/lib": "" });
  const topic = repo.git("rev-parse", "topic").trim();
  const edit = (change) => ({ ...change, files: [{ path: "web", oldPath: "web" }], target: { head: topic } });
  expect(await outputOf(repo, "readlink web", { share: "web/deps" }, { edit })).toBe(outside);
  expect(readdirSync(outside)).toEqual([]);
});

test.each(["{files}", '"{files}"'])("file names reach %s as text, without the deleted ones", async (files) => {
  const names = ["$(echo x).py", "--help.py", "a b; echo y.py", "it's*.py"];
  const repo = repository(
    { "gone.py": "gone\n" },
    { ...Object.fromEntries(names.map((name) => [name, ""])), "gone.py": null, "z.md": "" },
  );
  const output = await outputOf(repo, `printf '%s\\n' ${files}`, {}, { paths: "*.py" });
  expect(output.split("\n")).toEqual(["$(echo x).py", "./--help.py", "a b; echo y.py", "it's*.py"]);
});

test("a command that takes files does not run with none", async () => {
  const repo = repository({ "gone.py": "gone\n" }, { "gone.py": null });
  expect(await runGates(repo, { gates: [{ name: "lint", run: "false {files}" }] })).toEqual({
    skipped: [{ name: "gate lint", detail: "no changed file selects it" }],
  });
});

test("gates see only the variables that are known or passed, and never a credential", async () => {
  for (const name of ["GITHUB_TOKEN", "ANTHROPIC_API_KEY", "DATABASE_URL", "MODEL_SIZE"]) vi.stubEnv(name, "stubbed");
  expect(await outputOf(simple(), "env | grep stubbed", { passEnv: "MODEL_SIZE" })).toBe("MODEL_SIZE=stubbed");
  await expect(runGates(simple(), { passEnv: "GH_TOKEN" })).rejects.toThrow(/Remove GH_TOKEN/);
});

test("a gate that hangs is ended with all that it started", async () => {
  const beats = join(folder({ beats: "" }), "beats");
  const gates = [{ name: "slow", run: `while echo >> '${beats}'; do sleep 0.05; done & wait`, timeoutSeconds: 0.5 }];
  expect((await runGates(simple(), { gates })).findings[0].problem).toContain("did not finish in 0.5 s");
  const atTheEnd = readFileSync(beats, "utf8");
  await setTimeout(300);
  expect(readFileSync(beats, "utf8")).toBe(atTheEnd);
});

test("output is cut to its end, without colours or secrets", async () => {
  const output = await outputOf(simple(), `seq 200000; printf '\\033[31mlast ghp_${"a1".repeat(18)}'`);
  expect(output.length).toBeLessThan(4100);
  expect(output).toMatch(/^\[earlier output cut\]\n[\d\n]+200000\nlast \(secret\)$/);
});

test("a pull's code runs only when asked", async () => {
  const [repo, config] = [simple(), { gates: [{ name: "tests", run: "true" }] }];
  const edit = (change) => ({ ...change, target: { ...change.target, kind: "pull" } });
  expect(await runGates(repo, config, { edit })).toMatchObject({
    skipped: [{ detail: expect.stringContaining("--gates") }],
  });
  expect((await runGates(repo, config, { edit, asked: true })).ran).toHaveLength(1);
});

test("gates that were asked for and cannot run make the review incomplete", async () => {
  const [repo, config] = [simple(), { gates: [{ name: "tests", run: "true" }] }];
  const edit = (change) => ({ ...change, checkout: undefined });
  expect((await runGates(repo, config, { edit, asked: true })).incomplete).toBe(true);
  expect((await runGates(repo, config, { edit })).incomplete).toBe(false);
});

test("a check cannot be the whole suite", () => {
  expect(modeSettings.safeParse({ checks: [{ name: "all", run: "pytest" }] }).error.message).toContain("globs");
});
