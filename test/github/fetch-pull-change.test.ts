import { describe, expect, test } from "vitest";
import { parseDiff } from "../../src/change/diff/parse-diff.js";
import { parsePullTarget } from "../../src/github/parse-pull-target.js";
import { LIMITS, TIMEOUTS } from "../support/github/faults.mjs";
import { comment, review, thread, times, user } from "../support/github/history.mjs";
import { BASE, changed, HEAD, NEXT, servePull } from "../support/github/open-pull.js";
import { VIEWER } from "../support/github/rest.mjs";

test.each([
  ["12", { number: 12 }],
  [" #12\r\n", { number: 12 }],
  ["a-b/c.js#12", { repo: "a-b/c.js", number: 12 }],
  ["https://www.GitHub.com/a/b/pull/12/files#r3", { host: "github.com", repo: "a/b", number: 12 }],
  ["git.example:8443/a/b/pull/12.diff", { host: "git.example:8443", repo: "a/b", number: 12 }],
  ...["main..topic", "12abc", "0", "a/..#1", "https://github.com/a/b/issues/12", "a/".repeat(32_768)].map((text) => [
    text,
    undefined,
  ]),
])("target %#", (text, target) => {
  expect(parsePullTarget(text)).toEqual(target);
});

test("a public pull needs no login: its commits, words, linked issues, comments and diff", async () => {
  const { github, fetch } = await servePull({
    body: "<!-- Fixes #1 -->\r\nFIX https://github.com/example/widgets/issues/2, closes: #3, fixes other/private#1, see #1",
    labels: ["bug"],
    threads: [thread([comment("Why?", { author: null })])],
    reviews: [review("Close."), review(""), review("My draft", { state: "PENDING", author: user(VIEWER) })],
    comments: times(101, () => comment("Ping")),
  });
  const issue = { title: "It leaks", body: null, html_url: "https://github.com/example/widgets/issues/2" };
  github.repos[0].issues = { 1: issue, 2: issue };
  const change = await fetch({ env: {} });
  expect(change).toMatchObject({ base: BASE, head: HEAD, title: "Change 7", labels: ["bug"], complete: true });
  expect(change.issues).toEqual([
    { repo: "example/widgets", number: 2, title: "It leaks", body: "", url: issue.html_url },
  ]);
  expect(github.notes).toEqual([expect.stringContaining("linked issue #3")]);
  expect(change.comments.map(({ body }) => body)).toEqual(["Why?", "Close.", ...times(101, () => "Ping")]);
  expect(change.comments[0]).toMatchObject({ kind: "inline", author: null, path: "src/widget.py", line: 10 });
  expect(parseDiff(change.diff)).toMatchObject([{ path: "src/widget.py", added: 1 }]);
});

test("a push while the diff is read does not pair one commit with another's diff", async () => {
  const { github, open, fetch } = await servePull();
  github.intercept = ({ index }) =>
    void (index === 1 && Object.assign(open, { head: NEXT, changes: [changed("new.py")] }));
  expect(await fetch()).toMatchObject({ head: NEXT, diff: expect.stringContaining("new.py") });
  github.intercept = ({ index }) => void Object.assign(open, { head: String(index).padStart(40, "0") });
  await expect(fetch()).rejects.toThrow("keeps changing");
});

describe("past the diff limit", () => {
  test("the files API gives the same change", async () => {
    const odd = 'dir b/say "hi"\t\\ü\n+++ b/x.py';
    const changes = [
      changed("new file.py", "@@ -0,0 +1 @@\n+one\n\\ No newline at end of file", { status: "added" }),
      changed("old.py", "@@ -1 +0,0 @@\n--- one", { status: "removed" }),
      changed("to é.py", undefined, { status: "renamed", previous_filename: "from é.py" }),
      changed("same.py", null, { status: "renamed", previous_filename: "was.py" }),
      changed("logo.png", null, { status: "added" }),
      changed("huge.json", null, { additions: 25_000 }),
      changed(odd),
    ];
    const { github, fetch } = await servePull({ changes });
    const { diff, omitted, complete } = await fetch();
    expect(parseDiff(diff)).toMatchObject([
      { path: "new file.py", status: "added", added: 1 },
      { path: "old.py", status: "deleted", deleted: 1 },
      { path: "to é.py", oldPath: "from é.py", status: "renamed", added: 1 },
      { path: "same.py", oldPath: "was.py", added: 0 },
      { path: "logo.png", status: "added", skipped: "binary" },
      { path: "huge.json", hunks: [] },
      { path: odd, added: 1 },
    ]);
    expect(omitted.map(({ path, added }) => [path, added])).toEqual([
      ["logo.png", 0],
      ["huge.json", 25_000],
    ]);
    expect(complete).toBe(true);
    expect(github.requests.filter(({ headers }) => headers.accept.endsWith("diff"))).toHaveLength(1);
  });

  test.each([
    [301, 301, true],
    [3001, 3000, false],
  ])("of %i files it gets %i, and knows whether that is all", async (count, got, complete) => {
    const { fetch } = await servePull({ changes: times(count, (i) => changed(`f${i}.py`)) });
    const change = await fetch();
    expect([parseDiff(change.diff).length, change.complete]).toEqual([got, complete]);
  });
});

test("files are read at the pinned commits, once, and only within the repository", async () => {
  const { github, open, fetch } = await servePull();
  const text = "é = 1\n".repeat(40);
  github.repos[0].contents = {
    [HEAD]: { "a b/#c.py": text, empty: "", binary: "\0", big: "x".repeat(2 ** 20 + 1) },
    [BASE]: { "a b/#c.py": "old" },
  };
  const { readFile } = await fetch();
  open.head = NEXT;
  const before = github.requests.length;
  expect([
    await readFile("a b/#c.py"),
    await readFile("a b/#c.py"),
    await readFile("a b/#c.py", BASE),
    await readFile("empty"),
  ]).toEqual([text, text, "old", ""]);
  for (const path of ["missing", "binary", "big", "../pulls/7", "/empty"]) expect(await readFile(path)).toBeUndefined();
  expect(github.requests.length - before).toBe(6);
});

test("a timeout is retried, a rate limit waited out, and a missing pull named", async () => {
  const { github, fetch } = await servePull();
  github.intercept = ({ index }) =>
    ({ 0: TIMEOUTS["cut-off JSON"], 2: TIMEOUTS["200 as HTML"], 4: LIMITS["403 with no points left"] })[index];
  expect((await fetch()).diff).toContain("+added");
  await expect(fetch({ number: 8 })).rejects.toThrow("example/widgets#8 was not found");
  github.intercept = () => LIMITS["403 with no points left"];
  await expect(fetch({ env: {} })).rejects.toThrow(/rate limit.*gh auth login/);
});
