import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { changeFromDiff } from "../../../src/change/diff/diff-change.js";
import { joinSeries } from "../../../src/change/diff/join-series.js";
import { parseDiff } from "../../../src/change/diff/parse-diff.js";
import { repository } from "../../review/gates/repository.js";
import { lines, patchOf } from "../../review/support.js";
import { describeWithShared, SHARED } from "../../support/corpus.js";
import { folder } from "../../support/run.js";

const counts = (text) => parseDiff(text).map(({ path, added, deleted }) => ({ path, added, deleted }));

describeWithShared("public diff fixtures", () => {
  test("each comes out as git reads it", () => {
    const expected = Object.entries(JSON.parse(readFileSync(join(SHARED, "diffs", "expected.json"), "utf8")));
    expect(expected).toHaveLength(44);
    for (const [name, files] of expected)
      expect(counts(readFileSync(join(SHARED, "diffs", name), "utf8")), name).toEqual(files);
  });
});

test("however git was asked to write a change, and however it was saved, it reads the same", () => {
  const long = lines(..."abcdefgh");
  const { git } = repository(
    { "a/one.py": lines("x", "", "-- note", "y"), "old name.txt": long, "gone.txt": "bye\n", "b/logo.png": "\0a" },
    {
      "a/one.py": lines("x", "", "++ note", "y"),
      "old name.txt": null,
      "b/né w.txt": `${long}i\n`,
      "gone.txt": null,
      "b/logo.png": "\0b",
      empty: "",
    },
  );
  git("commit", "-q", "--amend", "-m", "Mend it\n\n--- not a header\n@@ nor a hunk\n- a list");
  const plain = git("diff", "main");
  const expected = parseDiff(plain);
  expect(expected.map(({ path, oldPath, status }) => [path, oldPath, status])).toEqual([
    ["a/one.py", "a/one.py", "modified"],
    ["b/logo.png", "b/logo.png", "modified"],
    ["b/né w.txt", "old name.txt", "renamed"],
    ["empty", "empty", "added"],
    ["gone.txt", "gone.txt", "deleted"],
  ]);
  const mail = git("format-patch", "--stdout", "main");
  const forms = {
    mail,
    "trimmed mail": mail.replace(/ +$/gm, ""),
    crlf: plain.replaceAll("\n", "\r\n"),
    cr: plain.replaceAll("\n", "\r"),
    "spaces at the end": `${plain}   \n`,
    "no final newline": plain.trimEnd(),
    coloured: git("diff", "--color=always", "main"),
    "no prefix": git("diff", "--no-prefix", "main"),
    "mnemonic prefixes": git("-c", "diff.mnemonicPrefix=true", "diff", "main"),
    "with a stat": git("show", "--stat", "-p"),
    "in a Markdown fence": `Try this:\n\n\`\`\`diff\n${plain}\`\`\`\n`,
  };
  for (const [name, text] of Object.entries(forms)) expect(parseDiff(text), name).toEqual(expected);
  expect(changeFromDiff(mail, "mail").title).toBe("Mend it");
  expect(changeFromDiff(forms["with a stat"], "show").title).toBe("Mend it");
});

test.each([
  ["old/src/x.py\t2025-01-01", "new/src/x.py\t2025-01-02"],
  ["src/x.py.orig", "src/x.py"],
  ["x.py.orig", "src/x.py"],
  ["/work/old/src/x.py", "/work/new/src/x.py"],
  ["../old/src/x.py", "src/x.py"],
  ["a/lib/x.py", "b/src/x.py"],
  ["a\\src\\x.py", "b\\src\\x.py"],
  ["./src/x.py\t(revision 4)", "./src/x.py\t(working copy)"],
])("a plain diff from %j to %j names src/x.py", (before, after) => {
  expect(counts(`--- ${before}\n+++ ${after}\n@@ -1 +1 @@\n-a\n+b\n`)).toEqual([
    { path: "src/x.py", added: 1, deleted: 1 },
  ]);
});

test.each([
  ["prose", "Nothing to see.\n", /holds no unified diff/],
  ["a cut hunk", patchOf({ "x.py": lines("a", "b", "c") }).slice(0, -6), /cut short or damaged.*x\.py/],
  ["a cut after the index line", "diff --git a/x b/x\nindex 1..2 100644\n", /cut short/],
  ["a cut header", "diff --git a/x b/x\n--- a/x\n+++ b/x\n", /cut short/],
  ["a hunk with no numbers", "--- a/x\n+++ b/x\n@@ ... @@\n+a\n", /no line numbers/],
  ["diff -r without -N", "--- a/x\n+++ b/x\n@@ -1 +1 @@\n-a\n+b\nOnly in b: new.py\n", /new\.py.*diff -ruN/],
  ["a combined diff", "diff --cc x\n--- a/x\n+++ b/x\n@@@ -1 -1 +1 @@@\n", /combined diff/],
])("%s is refused, and never reviewed as clean", (_name, text, message) => {
  expect(() => parseDiff(text)).toThrow(message);
});

test("a series leaves each line where the last patch puts it, and forgets the lines that it takes back", () => {
  const version = fc
    .uniqueArray(fc.nat(40), { minLength: 1, maxLength: 30, size: "max" })
    .map((list) => list.sort((a, b) => a - b).map(String));
  fc.assert(
    fc.property(version, version, version, (first, second, third) => {
      fc.pre(String(first) !== String(second) && String(second) !== String(third));
      const step = (before, after) => patchOf({ x: [lines(...before), lines(...after)] }, 1);
      const [file] = joinSeries(parseDiff(step(first, second) + step(second, third)));
      const kept = file.hunks.flatMap((hunk) => hunk.lines).filter(({ kind }) => kind !== "deleted");
      for (const { line, text } of kept) expect(third[line - 1]).toBe(text);
      const added = kept.filter(({ kind }) => kind === "added").map(({ text }) => text);
      expect(added).toEqual(third.filter((text) => !first.includes(text) || !second.includes(text)));
    }),
    { seed: 1, numRuns: 200 },
  );
});

test.each([
  ["diff -N", "1970-01-01 00:00:00.000000000 +0000"],
  ["diff -N west of Greenwich", "1969-12-31 16:00:00.000000000 -0800"],
  ["BSD's diff -N", "Thu Jan  1 00:00:00 1970"],
  ["Subversion", "(nonexistent)"],
])("%s marks new and deleted files without /dev/null", (_name, absent) => {
  const statusOf = (before, after, hunk) => parseDiff(`--- x\t${before}\n+++ x\t${after}\n${hunk}\n`)[0].status;
  expect(statusOf(absent, "today", "@@ -0,0 +1 @@\n+a")).toBe("added");
  expect(statusOf("today", absent, "@@ -1 +0,0 @@\n-a")).toBe("deleted");
  expect(statusOf(absent, absent, "@@ -1 +1 @@\n-a\n+b")).toBe("modified");
});

test.each([
  "Binary files old/art/logo.png and new/art/logo.png differ\n",
  "diff -r 1a2b3c4d5e6f art/logo.png\nBinary file art/logo.png has changed\n",
  `Index: art/logo.png\n${"=".repeat(67)}\nCannot display: file marked as a binary type.\n`,
])("a binary in a plain diff is listed as skipped: %j", (note) => {
  const binary = { path: "art/logo.png", skipped: "binary" };
  expect(parseDiff(note)).toMatchObject([binary]);
  expect(parseDiff(`--- a/x\n+++ b/x\n@@ -1 +1 @@\n-a\n+b\n${note}`)).toMatchObject([{ path: "x" }, binary]);
});

test("a log reads as the mails of its commits do, whichever way it runs", () => {
  const { git, write, commit } = repository({ "x.py": "start\n" }, { "x.py": "fault\n", "y.py": "new\n" });
  write({ "x.py": "mended\n", "y.py": null });
  commit("Mend it");
  const expected = parseDiff(git("format-patch", "--stdout", "main"));
  for (const flags of [[], ["--reverse"], ["--oneline"], ["--stat", "--decorate", "--abbrev-commit"]])
    expect(parseDiff(git("log", "-p", ...flags, "main..")), String(flags)).toEqual(expected);
});

test("a mail's subject need not be ASCII", () => {
  const { git } = repository({}, { x: "x\n" });
  const title = "[Bugfix] Don’t drop 100% of max_len = 3? 修复调度器在输入很长的时候崩溃的问题，并且补充测试";
  git("commit", "-q", "--amend", "-m", title);
  expect(changeFromDiff(git("format-patch", "--stdout", "main"), "mail").title).toBe(title);
});

test.each([
  ["old", "new"],
  ["releases/v1", "work"],
])("git diff --no-index %s %s gives paths from inside the folders", (before, after) => {
  const long = lines(..."abcdefgh");
  const cwd = folder({
    [`${before}/src/a.py`]: "1\n",
    [`${after}/src/a.py`]: "2\n",
    [`${before}/gone.py`]: "bye\n",
    [`${after}/fresh.py`]: "hello\n",
    [`${before}/was.py`]: long,
    [`${after}/now.py`]: long,
  });
  const env = { PATH: process.env.PATH, HOME: cwd };
  const { stdout } = spawnSync("git", ["diff", "--no-index", before, after], { cwd, env, encoding: "utf8" });
  expect(
    parseDiff(stdout)
      .map(({ status, oldPath, path }) => `${status} ${oldPath} ${path}`)
      .sort(),
  ).toEqual([
    "added fresh.py fresh.py",
    "deleted gone.py gone.py",
    "modified src/a.py src/a.py",
    "renamed was.py now.py",
  ]);
});

test("a plain diff before a git diff counts, unless a mail only quotes it", () => {
  const plain = "--- a/one.py\n+++ b/one.py\n@@ -1 +1 @@\n-x\n+y\n";
  const ofGit = `diff --git a/two.py b/two.py\n${plain.replaceAll("one", "two")}`;
  const paths = (text) => parseDiff(text).map(({ path }) => path);
  expect(paths(plain + ofGit)).toEqual(["one.py", "two.py"]);
  expect(paths(`From ${"a".repeat(40)} Mon Sep 17 00:00:00 2001\n\n${plain}---\n${ofGit}`)).toEqual(["two.py"]);
});
