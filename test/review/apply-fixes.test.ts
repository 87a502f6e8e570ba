import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { changeFromDiff } from "../../src/change/diff/diff-change.js";
import { applyFixes } from "../../src/review/apply-fixes.js";
import { renderReview } from "../../src/review/report/render-review.js";
import { gitIn } from "../support/git.js";
import { folder, precedent } from "../support/run.js";
import { rule, skill } from "../support/skill.js";
import { lines, patchOf, review, skillWith } from "./support.js";

const detector = (pattern, fix) => ({ kind: "syntax", language: "python", rule: { pattern }, fix });
const LEAK = detector("leak($$$A)", "keep($$$A)");

async function fix(reviewed, root, skills = [skillWith(LEAK)]) {
  const patch = patchOf(reviewed);
  const { findings } = await review(patch, { skills });
  return applyFixes(findings, changeFromDiff(patch, "test.diff"), root).map(({ refused }) => refused);
}
const read = (root, path = "a.py") => readFileSync(join(root, path), "utf8");

test.each([
  ["leak(1)\nx = 'é'\nleak(\n  2)\n", "keep(1)\nx = 'é'\nkeep(2)\n"],
  ["\ufeffleak(1)\r\nx = 1\nleak(2,\r\n  3)", "\ufeffkeep(1)\r\nx = 1\nkeep(2,\r\n  3)"],
])("fixes keep the rest of %j as it is", async (before, after) => {
  const root = folder({ "a.py": before });
  expect(await fix({ "a.py": before }, root)).toEqual([undefined, undefined]);
  expect(read(root)).toBe(after);
});

test("a mined rule's further places are fixed too", async () => {
  const code = "leak(1)\n".repeat(6);
  const root = folder({ "a.py": code });
  await fix({ "a.py": code }, root, [skill([rule("mined", [1, 2, 3], { detectors: [LEAK] })])]);
  expect(read(root)).toBe("keep(1)\n".repeat(6));
});

test("a line that has changed since the review is left alone", async () => {
  const root = folder({ "a.py": lines("leak(9)", "leak(2)") });
  expect(await fix({ "a.py": lines("leak(1)", "leak(2)") }, root)).toEqual([
    expect.stringMatching("no longer"),
    undefined,
  ]);
  expect(read(root)).toBe(lines("leak(9)", "keep(2)"));
});

test("of two rules' fixes on one line, the first is applied", async () => {
  const root = folder({ "a.py": "leak(old(1))\n" });
  const skills = [
    skill([LEAK, detector("old($A)", "new($A)")].map((each, at) => rule(`r${at}`, [1], { detectors: [each] }))),
  ];
  expect(await fix({ "a.py": "leak(old(1))\n" }, root, skills)).toEqual([
    undefined,
    expect.stringMatching("another fix"),
  ]);
  expect(read(root)).toBe("keep(old(1))\n");
});

test("deletions that would together empty a block stop before they do", async () => {
  const code = lines("if a:", "    leak(1)", "    leak(2)", "b()");
  const root = folder({ "a.py": code });
  const refusals = await fix({ "a.py": code }, root, [skillWith(detector("leak($A)", ""))]);
  expect(refusals).toEqual([undefined, "the result would not parse"]);
  expect(read(root)).toBe(lines("if a:", "    leak(2)", "b()"));
});

test("nothing is written through a link, outside the tree or into a file that is not UTF-8", async () => {
  const code = "leak(1)\n";
  const outer = folder({
    "a.py": code,
    "repo/latin.py": Buffer.from(`${code}# \xe9\n`, "latin1"),
    "repo/.git/a.py": code,
  });
  symlinkSync(join(outer, "a.py"), join(outer, "repo", "link.py"));
  symlinkSync(outer, join(outer, "repo", "up"));
  const paths = ["link.py", "up/a.py", "../a.py", ".git/a.py", "latin.py", "gone.py"];
  const hunks = [{ lines: [{ kind: "added", line: 1, text: "leak(1)" }] }];
  const change = { files: paths.map((path) => ({ path, oldPath: path, hunks })) };
  const findings = paths.map((path) => ({ path, line: 1, suggestion: "keep(1)" }));
  expect(applyFixes(findings, change, join(outer, "repo")).filter(({ refused }) => refused)).toHaveLength(6);
  expect([read(outer), read(outer, "repo/.git/a.py")]).toEqual([code, code]);
});

test("review writes to the tree only with --fix", async () => {
  const files = { "a.py": "leak(1)\n" };
  const cwd = folder({ ...files, "p.diff": patchOf(files), "s/rules.json": JSON.stringify(skillWith(LEAK)) });
  const run = (...flags) => precedent(["review", "--diff", "p.diff", "--skills", "s", ...flags], { cwd });
  await run();
  expect(read(cwd)).toBe("leak(1)\n");
  expect(await run("--fix")).toMatchObject({ code: 0, stderr: expect.stringContaining("Fixed 1 place in 1 file.") });
  expect(read(cwd)).toBe("keep(1)\n");
});

test("--fix with --staged says that the fixes are not staged", async () => {
  const cwd = folder({ "s/rules.json": JSON.stringify(skillWith(LEAK)) });
  const { git, commit } = gitIn(cwd);
  commit();
  writeFileSync(join(cwd, "a.py"), "leak(1)\n");
  git("add", "a.py");
  const run = () => precedent(["review", "--staged", "--fix", "--skills", "s"], { cwd });
  const { stdout, stderr } = await run();
  expect(stderr).toContain("The fixes are not staged");
  expect(stdout).toMatch(/standard mode · on top of \w{7} ·/);
  expect((await run()).stderr).toContain("Nothing was fixed.");
});

test("every report shows the fix", async () => {
  const result = await review({ "a.py": lines("if a:", "    leak(", "        1)") }, { skills: [skillWith(LEAK)] });
  expect(await renderReview(result, "text")).toContain("+ keep(1)");
  expect(await renderReview(result, "markdown")).toContain("Write instead:\n\n```py\nkeep(1)\n```");
  const [{ fixes, partialFingerprints }] = JSON.parse(await renderReview(result, "sarif")).runs[0].results;
  const replacement = { deletedRegion: { startLine: 2, endLine: 3 }, insertedContent: { text: "    keep(1)" } };
  expect(fixes[0].artifactChanges).toEqual([{ artifactLocation: { uri: "a.py" }, replacements: [replacement] }]);
  expect(partialFingerprints).not.toHaveProperty("primaryLocationLineHash");
  const [{ suggestions, message }] = JSON.parse(await renderReview(result, "rdjson")).diagnostics;
  expect(suggestions).toEqual([{ range: { start: { line: 2 }, end: { line: 3 } }, text: "    keep(1)" }]);
  expect(message).toContain("<!-- precedent");
});
