import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { writeSkill } from "../../src/mining/evolve/plan-skill.js";
import { readSkill } from "../../src/skill/read-skill.js";
import { folder, precedent } from "../support/run.js";
import { draft, ids, rule } from "../support/skill.js";
import { ASKS, reviewed, snapshot, team } from "../support/team.js";

const mined = draft([rule("alpha", [1, 2, 3, 4]), rule("beta", [4, 5, 6]), rule("gamma", [7, 8])]);

/** A skill, and no database. */
async function setUp() {
  const cwd = folder();
  const dir = join(cwd, "somewhere", "widgets-review-all");
  await writeSkill(dir, mined, {});
  return { cwd, dir, rules: (verb, ...args) => precedent(["rules", verb, "--skill", dir, ...args], { cwd }) };
}

it("rejects a rule for good, in every file, and undoes that to the byte", async () => {
  const { cwd, dir, rules } = await setUp();
  const { "curation.yaml": comments, ...before } = snapshot(dir);
  expect((await rules("reject", "Beta", "--reason", "The linter has it.")).code).toBe(0);
  expect((await writeSkill(dir, mined, {})).status).toBe("unchanged");
  const { "curation.yaml": curation, "rules.json": _json, ...markdown } = snapshot(dir);
  expect(curation).toContain(comments);
  expect(Object.values(markdown).join()).not.toContain("beta");
  expect((await rules("list", "--all", "--json")).json().at(-1)).toMatchObject({
    id: "beta",
    status: "rejected",
    reason: "The linter has it.",
  });

  await rules("reset", "beta");
  expect(snapshot(dir)).toMatchObject(before);
  expect(existsSync(join(cwd, "data"))).toBe(false);
});

it("edits, merges and adds, and explains the score", async () => {
  const { dir, rules } = await setUp();
  await rules("edit", "gamma", "--title", "Say it: our way.", "--severity", "High");
  await rules("merge", "gamma", "beta");
  await rules("add", "Never call `launch()`.", "--pattern", "launch\\(", "--path", "src\\**");
  expect(readSkill(dir).rules).toMatchObject([
    { id: "never-call-launch", detectors: [{ kind: "added-line", pattern: "launch\\(", paths: ["src/**"] }] },
    { id: "gamma", title: "Say it: our way.", severity: "high", pullCount: 5 },
    { id: "alpha" },
  ]);
  expect(snapshot(dir)["SKILL.md"]).toContain(
    "1. Never call `launch()`. (team rule)\n2. Say it: our way. (5 of 100 PRs",
  );
  expect((await rules("show", "gamma")).stdout).toMatch(
    /Score 5\.00, the product of\n +2\.00 +pulls +2 pulls\n +2\.50 +merge +merged with beta/,
  );
});

it("applies a curation.yaml typed by hand, and reports a decision whose rule has gone", async () => {
  const { dir, rules } = await setUp();
  writeFileSync(join(dir, "curation.yaml"), "reject: [alpha, long-gone]\n");
  expect((await rules("apply")).stderr).toContain("rejects long-gone, which is not a rule now");
  expect(ids(readSkill(dir).rules)).toEqual(["beta", "gamma"]);
});

it.each([
  [["reject", "alph"], /Did you mean alpha\?/],
  [["edit", "alpha", "--severity", "huge"], /severity/],
  [["add", "Mind this.", "--pattern", "(?<=x"], /RE2/],
  [["merge", "alpha", "alpha"], /another rule/],
])("refuses %j in a line, and changes nothing", async (args, message) => {
  const { dir, rules } = await setUp();
  const before = snapshot(dir);
  const { code, stderr } = await rules(...args);
  expect([code, stderr.trim().split("\n")]).toEqual([2, [expect.stringMatching(message)]]);
  expect(snapshot(dir)).toEqual(before);
});

it("finds a skill by its folder's parent, and says what was meant by a rank or a wrong folder", async () => {
  const { run } = team(reviewed(1, 6, [ASKS.tests]));
  await run("mine", "--offline", "--out", "ours");
  const [ranked, nowhere, file] = await Promise.all([
    run("rules", "reject", "1", "--skill", "ours"),
    run("rules", "list", "--skill", "theirs"),
    run("mine", "--offline", "--out", "data/reviews.db"),
  ]);
  expect(ranked.stderr).toContain("Did you mean add-tests?");
  expect(nowhere.stderr).toContain("There is no skill at theirs.");
  expect(file.stderr).toContain("is a file, not a folder");
});

it("rejects a rule once when it is named twice", async () => {
  const { rules } = await setUp();
  expect((await rules("reject", "beta", "Beta", "--json")).json().decisions).toEqual([{ verb: "reject", id: "beta" }]);
});
