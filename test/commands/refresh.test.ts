import { appendFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { serve } from "../support/github/connect.js";
import * as github from "../support/github/history.mjs";
import { folder, precedent } from "../support/run.js";
import { ids } from "../support/skill.js";
import { ASKS, reviewed, snapshot, team } from "../support/team.js";

const history = reviewed(1, 6, [ASKS.tests]);
const grown = [...history, ...reviewed(7, 9, [ASKS.debug])];

it("is silent while counts creep, and reports a new rule, from a database built anew", async () => {
  const { run, rebuild, dir, cwd, rules } = team(history);
  await run("mine", "--offline", "--since", "2025-01-02");
  const before = snapshot(dir);

  rebuild(reviewed(1, 7, [ASKS.tests]));
  expect(await run("refresh", "--offline")).toMatchObject({ code: 0, stdout: "", stderr: "" });
  rebuild(grown);
  const checked = await run("refresh", "--offline", "--check", "--json");
  expect(checked.code).toBe(1);
  expect(checked.json().skills).toMatchObject([
    { status: "updated", added: [{ id: "remove-leftovers" }], retired: [] },
  ]);
  expect(snapshot(dir)).toEqual(before);

  const written = await run("refresh", "--offline", "--summary", "body.md");
  expect(written.stdout).toMatch(/^widgets-review-all: updated\n {2}Added\n {4}remove-leftovers: /);
  expect(readFileSync(join(cwd, "body.md"), "utf8")).toMatch(/### Added\n\n- .*3 of 8 PRs.*redirect\.github\.com/);
  // The first pull is before the --since that the skill was made with.
  expect(rules()).toMatchObject([{ id: "add-tests", pullCount: 5 }, { id: "remove-leftovers" }]);
});

it("keeps a hand edit, refreshes the other skills, and replaces it only by force, with a copy", async () => {
  const bugfixes = (pulls) => pulls.map((pull) => ({ ...pull, title: "[Bugfix] Mend it" }));
  const { run, rebuild, dir, read } = team(bugfixes(history));
  await run("mine", "--offline", "--category", "all", "--category", "bugfix");
  appendFileSync(join(dir, "SKILL.md"), "Our own note.\n");
  writeFileSync(join(dir, "references", "ours.md"), "Ours.");
  const before = snapshot(dir);

  rebuild(bugfixes(grown));
  const refused = await run("refresh", "--offline", "--json");
  expect(refused.code).toBe(3);
  expect(refused.json().skills).toMatchObject([
    { status: "failed", error: expect.stringContaining("edited by hand") },
    { status: "updated" },
  ]);
  expect(snapshot(dir)).toEqual(before);

  expect((await run("refresh", "--offline", "--force")).stderr).toContain("Your version is in");
  expect(read(readdirSync(dir).find((name) => name.endsWith(".bak")))).toBe(before["SKILL.md"]);
  expect([read("SKILL.md").includes("Our own note"), read("references/ours.md")]).toEqual([false, "Ours."]);
});

it("syncs, mines and exports from another folder, and two runs at once write one skill", async () => {
  const ask = (number) => github.comment(ASKS.tests, { author: github.user(`reviewer-${number}`) });
  const pulls = github.times(6, (index) => github.pull(index + 1, { threads: [github.thread([ask(index)])] }));
  const standIn = await serve([github.repo("example/widgets", pulls)]);
  const root = folder({
    "precedent.config.yaml": "repos: example/widgets\nrefresh:\n  categories: all\nexport:\n  to: agents-md\n",
  });
  const refresh = (env, ...flags) =>
    precedent(["refresh", "--json", "--config", join(root, "precedent.config.yaml"), ...flags], {
      cwd: folder(),
      env: { PATH: "", ...env },
    });

  const first = await refresh(standIn.env);
  expect(first.json()).toMatchObject({
    changed: true,
    skills: [{ status: "created" }],
    exports: [{ path: join(root, "AGENTS.md") }],
  });
  const out = join(root, "generated-skills");
  const before = snapshot(out);

  const unreachable = await refresh({ ...standIn.env, GH_TOKEN: "" });
  expect([unreachable.code, snapshot(out)]).toEqual([2, before]);

  writeFileSync(join(out, "widgets-review-all", "curation.yaml"), "edit:\n  add-tests:\n    paths: src/**\n");
  const both = await Promise.all([refresh({}, "--offline"), refresh({}, "--offline")]);
  expect(both.map((run) => `${run.code} ${run.json().skills[0].status}`).sort()).toEqual(["0 unchanged", "0 updated"]);
  expect(readdirSync(out)).toEqual(["widgets-review-all"]);
});

it("does not guess at what only the config knew", async () => {
  const { run, rules } = team(grown, {
    "ours.yaml": "mining:\n  denyReviewers: nobody7\nrefresh:\n  requireAcceptance: yes\n",
  });
  await run("mine", "--offline", "--config", "ours.yaml");
  expect(rules()).toEqual([]);
  const { code, stderr } = await run("refresh", "--offline");
  expect([code, stderr]).toEqual([3, expect.stringMatching(/mining\.denyReviewers.*--config/)]);
  await run("rules", "accept", "--all");
  expect(ids(rules())).toEqual(["add-tests", "remove-leftovers"]);
});

it("renders again when a template has changed, and only then", async () => {
  const template = join("ours", "skill", "review-checklist.md.hbs");
  const { run, cwd, read } = team(history, { "precedent.config.yaml": "templates: ours", [template]: "One" });
  await run("mine", "--offline");
  expect((await run("refresh", "--offline", "--check")).code).toBe(0);
  writeFileSync(join(cwd, template), "Two");
  await run("refresh", "--offline");
  expect(read("references/review-checklist.md")).toBe("Two\n");
});
