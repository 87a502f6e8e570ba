import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { changeFromDiff } from "../../src/change/diff/diff-change.js";
import { changeToTypedPaths } from "../../src/change/target/paths-change.js";
import { briefChange } from "../../src/review/brief/brief-change.js";
import { MAX_BRIEF_BYTES, renderBrief } from "../../src/review/brief/render-brief.js";
import { precedent } from "../support/run.js";
import { ids, range, rule, skill } from "../support/skill.js";
import { repository } from "./gates/repository.js";
import { lines, patchOf } from "./support.js";

const ended = (outcome, each) => ({ ...each, evidence: each.evidence.map((entry) => ({ ...entry, outcome })) });
const general = { origin: "catalogue" };
const SKILL = skill(
  [
    ended("accepted", rule("lock-the-ledger", [1, 2, 3], { title: "Call `post_entry` only under the lock." })),
    rule("cents", [1, 2], {
      title: "Keep money in whole cents.",
      examples: [{ repo: "a/b", pull: 1, commentId: "1", url: "u", quote: "No.", hunk: "+price = float(amount)" }],
    }),
    rule("flags", [1, 2], { title: "Register each flag." }),
    rule("wrap-docs", [1, 2], { paths: ["docs/**"] }),
    ended("disputed", rule("docstrings", [1, 2, 3], general)),
    ...range(1, 20).map((n) => rule(`advice-${n}`, [1, 2], general)),
  ],
  {
    lessons: ["src/bank.py", "src/other.py"].map((path) => rule(path, [4], { nature: "lesson", paths: [path] })),
    companions: [{ when: "src/bank.py", expect: "CHANGELOG.md", pulls: 9, together: 9 }],
  },
);
const FILES = {
  "src/bank.py": lines(...range(1, 60).map((n) => (n === 55 ? "post_entry(secret_sauce)" : "pass"))),
  "src/shop.py": lines("price = float(amount)"),
};
const briefOf = (files, skills = [SKILL]) => briefChange({ change: changeFromDiff(patchOf(files), "p.diff"), skills });

describe("a brief", () => {
  test("ties each convention to its lines, by a name or by the words of its past hunks", async () => {
    const { conventions, otherConventions, lessons } = await briefOf(FILES);
    expect(Object.fromEntries(conventions.map(({ id, places }) => [id, places]))).toMatchObject({
      "lock-the-ledger": [{ path: "src/bank.py", line: 51, endLine: 60 }],
      cents: [{ path: "src/shop.py", line: 1 }],
    });
    expect([ids(otherConventions), ids(lessons)]).toEqual([["flags"], ["src/bank.py"]]);
  });

  test("says what the team stops and lets pass, with little general advice and no diff", async () => {
    const brief = await briefOf(FILES);
    expect(brief).toMatchObject({ letPass: [{ id: "docstrings" }], companions: [{ changed: false }] });
    const text = renderBrief(brief, "markdown");
    expect(text).toMatch(/`lock-the-ledger`; 3 pulls; always insisted on/);
    expect(text.match(/`advice-/g)).toHaveLength(6);
    expect(text).not.toContain("secret_sauce");
  });

  test.each(["markdown", "json"])("fits its limit as %s, and keeps the best", async (format) => {
    const wordy = range(1, 400).map((n) =>
      rule(`r${n}`, [1], { title: `規則 ${"長".repeat(900)}`, why: "é ".repeat(900) }),
    );
    const text = renderBrief(await briefOf(FILES, [skill([...wordy, SKILL.rules[0]])]), format);
    expect(Buffer.byteLength(text)).toBeLessThan(MAX_BRIEF_BYTES);
    expect(text).toContain("lock-the-ledger");
  });

  test("for a folder covers the files in it, from any working directory", async () => {
    const { root } = repository({ ...FILES, "docs/a.md": "a" }, {});
    const brief = await briefChange({
      change: await changeToTypedPaths(join(root, "docs"), ["..\\src\\"]),
      skills: [SKILL],
    });
    expect([ids(brief.lessons), brief.found, ids(brief.conventions)]).toEqual([["src/bank.py"], [], []]);
  });

  test("for a path finds the root's skills from a subfolder", async () => {
    const { root } = repository({ ...FILES, "generated-skills/all/rules.json": JSON.stringify(SKILL) }, {});
    const brief = await precedent(["brief", "--path", "bank.py", "--json"], { cwd: join(root, "src") });
    expect(ids(brief.json().lessons)).toEqual(["src/bank.py"]);
  });

  test("says why a skill that the change adds is not used", async () => {
    const { root: cwd } = repository(FILES, { "generated-skills/all/rules.json": JSON.stringify(SKILL) });
    const { stdout, stderr } = await precedent(["brief"], { cwd });
    expect(stderr).toMatch(/adds generated-skills.all.rules.json, so the review goes without it until it is merged/);
    expect(stdout).not.toContain("lock-the-ledger");
  });

  test("for a large folder names the rule, but none of the files that are merely in its paths", async () => {
    const { root } = repository(Object.fromEntries(range(1, 5).map((n) => [`docs/${n}.md`, "a"])), {});
    const brief = await briefChange({ change: await changeToTypedPaths(root, ["docs"]), skills: [SKILL] });
    expect(brief.conventions).toMatchObject([{ id: "wrap-docs", places: [] }]);
    expect(renderBrief(brief, "markdown")).not.toContain("Look at:");
  });

  test("and the reviewer's findings make one round", async () => {
    const { root: cwd, write } = repository({ "generated-skills/all/rules.json": JSON.stringify(SKILL) }, FILES);
    const [{ id }] = (await precedent(["brief", "--json"], { cwd }))
      .json()
      .conventions.filter((each) => each.alwaysStopped);
    const finding = {
      path: "src/bank.py",
      quote: "post_entry(",
      title: "T",
      problem: "P",
      severity: "high",
      ruleId: id,
    };
    write({ "found.json": JSON.stringify({ findings: [finding] }) });
    const run = await precedent("review --findings found.json --fail-on high --max-findings 1 --json".split(" "), {
      cwd,
    });
    expect(run).toMatchObject({ code: 1, stderr: "" });
    expect(run.json()).toMatchObject({ findings: [{ line: 55, precedents: { length: 3 } }], omitted: { length: 1 } });
  });
});
