import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { ALL } from "../../src/config/resolve-category.js";
import { refuseThinner } from "../../src/mining/evolve/refuse-thinner.js";
import { readSkill } from "../../src/skill/read-skill.js";
import { project } from "../support/curate.js";
import { gitIn } from "../support/git.js";
import { serve } from "../support/github/connect.js";
import * as github from "../support/github/history.mjs";
import { comment, pull, storeOf } from "../support/history.js";
import { folder, precedent } from "../support/run.js";
import { REPO, range, rule } from "../support/skill.js";
import { ASKS, reviewed, snapshot, team } from "../support/team.js";

const DIFF = "--- /dev/null\n+++ b/a.py\n@@ -0,0 +1 @@\n+x = 1\n";

it("excepts a file that git ignores by its extension, and names one that it ignores with its folder", async () => {
  const { cwd, run } = team(reviewed(1, 6, [ASKS.tests]), { ".gitignore": "*.json\n.cursor/\n" });
  const { git, commit } = gitIn(cwd);
  await run("init", "--repo", REPO);
  expect((await run("mine", "--offline")).stderr).toContain("makes an exception for rules.json");
  const { stderr } = await run("export", "--to", "claude,bugbot");
  expect(stderr).toContain('git ignores .cursor/BUGBOT.md, because of ".cursor/" in .gitignore:2');
  commit();
  expect(git("ls-files", "*.json").stdout.trim().split("\n")).toEqual([
    ".claude/skills/widgets-review-all/rules.json",
    "generated-skills/widgets-review-all/rules.json",
    "precedent.schema.json",
  ]);
});

it("refuses a skill with no rules.json, but not another tool's skill beside ours", async () => {
  const { cwd, dirOf, apply } = await project(
    { all: [rule("alpha")], audio: [rule("beta")] },
    { files: { "generated-skills/deploy/SKILL.md": "Deploy it.\n" } },
  );
  await apply();
  rmSync(join(dirOf("audio"), "rules.json"));
  for (const args of [
    ["review", "--diff", "-"],
    ["rules", "list"],
    ["export", "--to", "claude"],
  ]) {
    const { code, stderr } = await precedent(args, { cwd, input: DIFF });
    expect([code, stderr]).toEqual([2, expect.stringContaining("widgets-review-audio has no rules.json")]);
  }
});

it("refreshes the skill that was mined after init, and makes no other", async () => {
  const fixes = (from, to, asks) => reviewed(from, to, asks, { title: "[Bugfix] Mend it" });
  const { cwd, run, rebuild } = team(fixes(1, 6, [ASKS.tests]));
  await run("init", "--repo", REPO);
  await run("mine", "--offline", "--category", "bugfix");
  rebuild([...fixes(1, 6, [ASKS.tests]), ...fixes(7, 9, [ASKS.debug])]);
  expect((await run("refresh", "--offline", "--check", "--json")).json().skills).toMatchObject([
    { name: "widgets-review-bugfix", status: "updated" },
  ]);
  writeFileSync(join(cwd, "precedent.config.yaml"), "refresh:\n  categories: [all]\n");
  const { skills } = (await run("refresh", "--offline", "--json")).json();
  expect(skills.map(({ status }) => status)).toEqual(["created", "updated"]);
});

it("refuses a review in a sparse checkout that leaves out the skills", async () => {
  const { cwd, run } = team(reviewed(1, 6, [ASKS.tests]), { "src/a.py": "x = 1\n", ".gitignore": "data/\n" });
  const { git, commit } = gitIn(cwd);
  await run("mine", "--offline");
  commit();
  git("sparse-checkout", "set", "src");
  writeFileSync(join(cwd, "src/a.py"), "x = 2\n");
  const { code, stderr } = await run("review", "--mode", "self");
  expect([code, stderr]).toEqual([2, expect.stringContaining("git sparse-checkout add generated-skills")]);
  git("sparse-checkout", "add", "generated-skills");
  expect((await run("review", "--mode", "self")).code).toBe(0);
});

describe("a thinner database", () => {
  it("is refused when it has every pull, but not the cited comments", async () => {
    const { run, rebuild } = team(reviewed(1, 6, [ASKS.tests]));
    await run("mine", "--offline");
    rebuild(range(1, 6).map((number) => pull(number, [comment(ASKS.debug, { commentId: `${number}99` })])));
    expect((await run("mine", "--offline")).stderr).toContain("lacks comments on 6 of its 6 pulls");
  });

  it("leaves the skill as it is, unless forced", async () => {
    const { dir, run, rebuild, rules } = team(reviewed(1, 6, [ASKS.tests]));
    await run("mine", "--offline");
    const before = snapshot(dir);
    rebuild(reviewed(9, 9, [ASKS.debug]));
    const { code, stderr } = await run("mine", "--offline");
    expect([code, snapshot(dir)]).toEqual([2, before]);
    expect(stderr).toContain(
      `lacks comments on 6 of its 6 pulls, so the skill was left as it is. Get the history with precedent sync --repo ${REPO} --since 2025-01-01`,
    );
    expect([(await run("refresh", "--offline")).code, snapshot(dir)]).toEqual([3, before]);
    await run("mine", "--offline", "--force");
    expect(rules().map(({ id }) => id)).not.toContain("add-tests");
  });

  it.each([
    ["the newest third", [21, 30], {}, true],
    ["all but a few deleted comments", [4, 30], {}, false],
    ["what --since leaves", [21, 30], { since: "2025-01-21T00:00:00Z" }, false],
    ["what --until leaves", [1, 10], { until: "2025-01-10T23:59:59Z" }, false],
    ["less than --since leaves", [21, 30], { since: "2025-01-11T00:00:00Z" }, true],
  ])("that holds %s", async (_name, [from, to], dates, isRefused) => {
    const { dirOf } = await project({ all: [rule("alpha", range(1, 30))] });
    const recipe = { dir: dirOf("all"), category: ALL, sample: false, settings: { repos: [REPO], ...dates } };
    const held = range(from, to).map((number) => pull(number, [comment(ASKS.tests, { commentId: `alpha-${number}` })]));
    const check = expect(() => refuseThinner(storeOf(held), recipe));
    if (isRefused) check.toThrow("is not in this database");
    else check.not.toThrow();
  });

  it("is filled by refresh, as when a workflow has lost its cache", async () => {
    const ask = (number) => github.comment(ASKS.tests, { author: github.user(`reviewer-${number}`) });
    const pulls = github.times(9, (index) => github.pull(index + 1, { threads: [github.thread([ask(index)])] }));
    const { env } = await serve([github.repo(REPO, pulls)]);
    const cwd = folder({ "precedent.config.yaml": `repos: ${REPO}\n` });
    const refresh = (...flags) => precedent(["refresh", "--json", ...flags], { cwd, env });
    await refresh();
    rmSync(join(cwd, "data"), { recursive: true });
    expect((await refresh("--pulls", "3")).json().skills).toMatchObject([{ status: "unchanged" }]);
    expect(readSkill(join(cwd, "generated-skills/widgets-review-all")).rules[0].pullCount).toBe(9);
  });
});
