import { readdirSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { InputError } from "../../src/errors.js";
import { pathMatcher } from "../../src/paths/match-paths.js";
import { parseSearch } from "../../src/query/search/parse-search.js";
import { runSearch } from "../../src/query/search/run-search.js";
import { searchHistory } from "../../src/query/search/search-history.js";
import { placesOf } from "../../src/query/search/similar-threads.js";
import { openStore } from "../../src/store/open-store.js";
import { RANKABLE } from "../../src/store/query/search-comments.js";
import { comment, pull, REPO, storeOf } from "../support/history.js";
import { folder, precedent } from "../support/run.js";

const storeWith = (...bodies) => storeOf(bodies.map((body, index) => pull(index + 1, [comment(body)])));
const search = (store, text, options = {}) =>
  runSearch(store, (_, request) => searchHistory(store, parseSearch(text), request), { limit: 10, ...options });
const bodiesOf = ({ threads }) => threads.flatMap(({ matches }) => matches.map(({ body }) => body));
const markedIn = ({ snippet, highlights }) => highlights.map((span) => snippet.slice(...span));

describe("what people type", () => {
  it.each([
    ["c++", ["Port this loop to C++ please"], ["Plan c is fine", "Use C# here"]],
    ["torch.load(", ["A long remark that never calls torch.load(path) blindly", "torch loading"], ["load the torch"]],
    ["--enforce-eager", ["Does the crash go away when run with --enforce-eager", "enforce_eager"], ["eager"]],
    [
      "trust_remote_code",
      ["We must never default `trust_remote_code` to true", "trust remote code"],
      ["remote trust code"],
    ],
    ['"cuda graph"', ["Breaks CUDA graphs"], ["a graph of cuda"]],
    ["“cuda graph”", ["Breaks CUDA graphs"], ["a graph of cuda"]],
    ['"cuda graph', ["Is this safe inside a cuda graph at all", "graph cuda"], ["cuda"]],
    ['device="cuda"', ['Do not write device="cuda" in a model', "device: cuda"], ["cuda"]],
    ["caching", ["Why is there any caching at this layer", "cached"], ["cash"]],
    ["flash*", ["Try flashinfer"], ["reflash"]],
    ["内存", ["这里有内存泄漏"], ["存内"]],
    ["cuda 显存", ["请检查cuda的显存"], ["显存不够"]],
    ["tokenizer", ["The tokenizer", "请给tokenizer加测试", "token"], ["toke"]],
    ["메모리", ["메모리가 부족합니다"], ["테스트"]],
    ["ทดสอบ", ["กรุณาทดสอบด้วย"], ["ขอบคุณ"]],
    ["NOT null", ["this is not null"], ["null"]],
    ["NEAR(a b)", ["what does NEAR(a b) do"], ["a b"]],
    ["body:secret", ["log body:secret"], ["secret"]],
    ["->", ["Add -> None"], ["a - b > c"]],
    ["%", ["5% slower"], ["slower"]],
    ["🚀", ["ship 🚀"], ["ship"]],
    ["naive", ["a naïve loop"], ["nave"]],
  ])("finds %s, as typed first", async (text, wanted, unwanted) => {
    const result = await search(storeWith(...unwanted, ...wanted.toReversed()), text);
    expect(bodiesOf(result)).toEqual(wanted);
    expect(result.matched).toBe("all");
  });

  it("answers a question by its rarer words, and says so", async () => {
    const store = storeWith("Pickle is unsafe", "Anyone there?", "这里有内存问题");
    const result = await search(store, "Has anyone objected to pickle?");
    expect([result.matched, bodiesOf(result)]).toEqual(["some", ["Pickle is unsafe"]]);
    expect(bodiesOf(await search(store, "有没有人提到内存"))).toEqual(["这里有内存问题"]);
  });

  it("never fails on any text, and finds a comment by its own words", async () => {
    const piece = fc.oneof(
      fc.constantFrom(...`"'*^():-+{}\\%_\``, " ", "AND", "NEAR", "中"),
      fc.string({ unit: "grapheme", maxLength: 3 }),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(piece, { maxLength: 8 }), async (pieces) => {
        const text = `marker ${pieces.join("")}`.normalize("NFC");
        expect(bodiesOf(await search(storeWith(text), text))).toEqual([text]);
      }),
      { seed: 8, numRuns: 150 },
    );
  });

  it.each(["", '""', "x".repeat(1001)])("refuses an empty or endless text", (text) => {
    expect(() => parseSearch(text)).toThrow(InputError);
  });
});

describe("results", () => {
  it("groups a thread's comments and highlights each form of the word", async () => {
    const opener = comment(`${"filler ".repeat(100)}is this cached\u001b[2J?`);
    const reply = comment("Caching is on.", { threadId: opener.commentId, replyTo: opener.commentId });
    const { threads } = await search(storeOf([pull(1, [opener, reply])]), "caches");
    expect(threads).toMatchObject([{ repo: REPO, pull: 1, threadId: opener.commentId }]);
    expect(threads[0].matches.map(markedIn)).toEqual([["Caching"], ["cached"]]);
    expect(threads[0].matches[1].snippet).toMatch(/^…filler .{150,220}cached\[2J\?$/);
  });

  it("highlights c++ and no other c", async () => {
    const { threads } = await search(storeWith("c is not C++"), "c++");
    expect(markedIn(threads[0].matches[0])).toEqual(["C++"]);
  });

  const buried = (count) => {
    const old = ["lock", "Why is it locking here, of all the places to do so", "We should free lock and file both"];
    const many = Array.from({ length: count }, () => "a lock is free");
    return storeOf([
      pull(
        1,
        [...old, ...many].map((body) => comment(body)),
      ),
    ]);
  };

  it("finds the best match under thousands that were stored later", async () => {
    const result = await search(buried(3000), "lock");
    expect([bodiesOf(result)[0], result.exhaustive]).toEqual(["lock", true]);
  });

  it("says when it ranked only some matches, ranks all on request, and never hides the text as typed", async () => {
    const store = buried(RANKABLE);
    expect(await search(store, "lock")).toMatchObject({ exhaustive: false, more: true });
    expect(bodiesOf(await search(store, "lock", { exhaustive: true }))[0]).toBe("lock");
    expect(bodiesOf(await search(store, "locking"))[0]).toMatch(/^Why/);
    expect(bodiesOf(await search(store, "free lock"))[0]).toMatch(/^We should/);
  });
});

describe("filters", () => {
  const test = comment("Please add a unit test for the widget.", { author: "Ada", path: "tests/unit/test_widget.py" });
  const history = [
    pull(
      1,
      [
        test,
        comment("Done, added the widget test.", {
          author: "contributor",
          threadId: test.commentId,
          replyTo: test.commentId,
          path: null,
        }),
      ],
      { title: "[Bugfix] Mend it" },
    ),
    pull(40, [comment("Please document the widget in the README.", { kind: "conversation" })], {
      repo: "example/gadgets",
    }),
    pull(80, [comment("widget summary", { author: "helper[bot]", isBot: true, path: "src/w.cc" })]),
  ];
  it.each([
    [{}, [1, 40]],
    [{ bots: true }, [1, 40, 80]],
    [{ repo: ["Example/Gadgets"] }, [40]],
    [{ category: ["bug fix"] }, [1]],
    [{ concern: ["tests"] }, [1]],
    [{ concern: ["security"] }, []],
    [{ outcome: ["accepted"] }, [1]],
    [{ path: ["*.py"] }, [1]],
    [{ path: [".\\tests\\unit\\"] }, [1]],
    [{ path: ["src/**"], bots: true }, [80]],
    [{ author: ["@ada"] }, [1]],
    [{ author: ["helper"] }, [80]],
    [{ kind: ["conversation"] }, [40]],
    [{ since: "2025-02-01T00:00:00Z" }, [40]],
    [{ until: "2025-02-01T00:00:00Z" }, [1]],
  ])("%j, on a read-only database that was never mined", async (options, pulls) => {
    const file = join(folder(), "reviews.db");
    storeOf(history, file).close();
    const { threads } = await search(openStore(file, "read"), "widget", options);
    expect(threads.map((thread) => thread.pull).sort((a, b) => a - b)).toEqual(pulls);
  });

  it("names a repository that is not stored", async () => {
    await expect(search(storeOf(history), "widget", { repo: ["example/wigdets"] })).rejects.toThrow(
      /nothing of example\/wigdets/,
    );
  });
});

describe("the command", () => {
  const project = (files) => {
    const cwd = folder(files);
    const hunk = "@@ -1 +1,2 @@\n def restore(path):\n+    state = pickle.loads(read_blob(path))";
    const comments = [
      comment("Try --enforce-eager \u001b]0;title\u0007\u009b31m first", {
        hunk: "@@ -1 +1 @@\n+    print(total)",
        path: "a.py",
      }),
      comment("This runs whatever the blob holds.", { hunk, path: "io/restore.py" }),
    ];
    storeOf([pull(1, comments)], join(cwd, "data", "reviews.db")).close();
    return { cwd };
  };

  it("takes text that looks like an option, and prints no control character", async () => {
    const { code, stdout } = await precedent(["search", "--enforce-eager", "--limit", "1"], project());
    expect(code).toBe(0);
    expect(stdout).toContain("Try --enforce-eager ]0;title31m first");
    expect(stdout).toContain(`https://github.com/${REPO}/pull/1#r`);
  });

  it.each([
    ["code", "state = pickle.loads(read_blob(name))\r\n"],
    ["a diff with CR line ends", "--- a/x.py\r+++ b/x.py\r@@ -0,0 +1 @@\r+state = pickle.loads(read_blob(name))\r"],
    ["a diff", "--- a/x.py\n+++ b/x.py\n@@ -0,0 +1 @@\n+state = pickle.loads(read_blob(name))\n"],
  ])("finds feedback on %s with --like", async (_, text) => {
    const result = await precedent(["search", "--like", "my change", "--json"], project({ "my change": text }));
    expect(bodiesOf(result.json())[0]).toBe("This runs whatever the blob holds.");
  });

  it.each([["search", "x"], ["show", "1"], ["sql", "SELECT 1"], ["stats"], ["report"], ["mcp"]])(
    "%s says how to get a database, and creates no file",
    async (...args) => {
      const cwd = folder();
      expect(await precedent(args, { cwd })).toMatchObject({
        code: 2,
        stdout: "",
        stderr: expect.stringContaining("precedent sync"),
      });
      expect(readdirSync(cwd)).toEqual([]);
    },
  );
});

it("reads a coloured diff as a diff", () => {
  const lines = ["--- a/x.py", "+++ b/x.py", "@@ -0,0 +1 @@", "+run()"];
  const coloured = lines.map((line) => `\x1b[1m${line}\x1b[m\n`).join("");
  expect(placesOf(coloured, "my.diff")).toEqual([{ path: "x.py", code: "+run()" }]);
});

it.each([
  [["app/(auth)"], ["app/(auth)/page.tsx"]],
  [["[...slug]/*.tsx"], ["app/[...slug]/page.tsx"]],
  [["[ab].py"], ["src/a.py", "tests/b.py"]],
  [["*.py", "!tests"], ["src/a.py"]],
  [["!*.tsx"], ["src/a.py", "tests/b.py"]],
])("--path %j keeps %j", (globs, kept) => {
  const paths = ["app/(auth)/page.tsx", "app/[...slug]/page.tsx", "src/a.py", "tests/b.py"];
  expect(paths.filter(pathMatcher(globs))).toEqual(kept);
});
