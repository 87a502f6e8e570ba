import { symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findDumps } from "../../src/import/find-dumps.js";
import { importDumps } from "../../src/import/import-dumps.js";
import { RecordSplitter } from "../../src/import/split-records.js";
import { openStore } from "../../src/store/open-store.js";
import { describeWithShared, SHARED } from "../support/corpus.js";
import { contents, jsonLines, restConversation, restInline, restPull, restReview } from "../support/rest.js";
import { folder } from "../support/run.js";

async function importPaths(paths, store = openStore(":memory:", "create")) {
  const report = await importDumps(store, findDumps(paths));
  return { store, report, ...contents(store) };
}
const importText = (text, store?) => importPaths([join(folder({ dump: text }), "dump")], store);
const importRecords = (records, store?) => importText(jsonLines(records), store);
const problemsOf = ({ report }) => report.problems.map(({ line, record, problem }) => [line, record, problem]);
const idsOf = ({ comments }) => comments.map((comment) => Number(comment.comment_id));

const json = JSON.stringify;
const RECORDS = [
  restPull(1),
  restInline(5_000_000_001, { body: 'Größe "日本語" 🙂 \\ {[\r\nsecond line' }),
  restInline(5_000_000_002, { in_reply_to_id: 5_000_000_001, user: null }),
  restReview(3),
  restConversation(3),
];

const LAYOUTS = {
  "JSON Lines": jsonLines,
  "no final newline": (records) => jsonLines(records).trimEnd(),
  "CRLF and blank lines": (records) => `\r\n${jsonLines(records).replaceAll("\n", "\r\n \r\n")}`,
  "CR alone": (records) => jsonLines(records).replaceAll("\n", "\r"),
  "an array": (records) => json(records),
  "an indented array": (records) => json(records, null, 2),
  "an array with a record a line": (records) => `[\n${records.map((record) => json(record)).join(",\n")}\n]`,
  "--paginate": (records) => `${json(records.slice(0, 2))}[]${json(records.slice(2))}`,
  "--slurp": (records) => json([records.slice(0, 2), [], records.slice(2)]),
  "jq's indented objects": (records) => records.map((record) => json(record, null, 2)).join("\n"),
  "objects on one line": (records) => records.map((record) => json(record)).join(""),
  "a BOM": (records) => `\ufeff${json(records)}`,
  "files with BOMs, joined": (records) => records.map((record) => `\ufeff${json(record)}\n`).join(""),
  "PowerShell's UTF-16": (records) => Buffer.from(`\ufeff${jsonLines(records)}`, "utf16le"),
  gzip: (records) => gzipSync(jsonLines(records)),
  "gzip members, joined": (records) => Buffer.concat(records.map((record) => gzipSync(json([record])))),
};

test("stores every kind of record", async () => {
  const { pulls, comments, report } = await importRecords(RECORDS);
  expect(report).toMatchObject({
    repos: ["example/widgets"],
    pulls: { added: 1 },
    comments: { added: 4 },
    problemCount: 0,
  });
  expect(pulls).toMatchObject([
    { pull: 1, author: "contributor", state: "merged", labels: '["bug"]', files: '["src/widget.py"]' },
  ]);
  expect(comments).toMatchObject([
    { kind: "conversation", comment_id: "3", thread_id: null, url: RECORDS[4].html_url },
    {
      kind: "inline",
      thread_id: "5000000001",
      body: RECORDS[1].body,
      hunk: RECORDS[1].diff_hunk,
      association: "MEMBER",
      line: 2,
    },
    { kind: "inline", comment_id: "5000000002", thread_id: "5000000001", reply_to: "5000000001", author: null },
    { kind: "review", comment_id: "3", review_state: "APPROVED", created_at: RECORDS[3].submitted_at },
  ]);
});

test.each(Object.keys(LAYOUTS))("reads %s", async (layout) => {
  const [expected, found] = [await importRecords(RECORDS), await importText(LAYOUTS[layout](RECORDS))];
  expect(found.report.problems).toEqual([]);
  expect([found.pulls, found.comments]).toEqual([expected.pulls, expected.comments]);
});

test("reads an array that is one line of several megabytes", async () => {
  const records = Array.from({ length: 40 }, (_, id) => restInline(id, { body: "é🙂[` ".repeat(13_107) }));
  const { comments, report } = await importText(json(records));
  expect(report.problems).toEqual([]);
  expect(comments.map(({ body }) => body)).toEqual(records.map(({ body }) => body));
});

describe("records", () => {
  test.each([
    ["a deleted account", { user: { login: "ghost", type: "User" } }, { author: null, is_bot: 0 }],
    ["a bot of type User", { user: { login: "Copilot", type: "User" } }, { author: "Copilot", is_bot: 1 }],
    ["an outdated line", { line: null, original_line: 9 }, { line: 9 }],
    ["a line as text", { line: "9" }, { line: 9 }],
    ["an id as text", { id: "90071992547409931" }, { comment_id: "90071992547409931" }],
    ["a time with a zone", { created_at: "2025-03-01 12:00:00.5+02:00" }, { created_at: "2025-03-01T10:00:00Z" }],
    ["no html_url", { html_url: undefined }, { url: "https://github.com/example/widgets/pull/1#discussion_r1" }],
    [
      "an Enterprise address",
      { html_url: null, pull_request_url: "https://git.example/api/v3/repos/a/b/pulls/4" },
      { repo: "a/b", pull: 4, url: "https://git.example/a/b/pull/4#discussion_r1" },
    ],
    [
      "markup in an address",
      { html_url: "https://github.com/a/b/pull/4#x) ![](y" },
      { url: "https://github.com/a/b/pull/4" },
    ],
  ])("%s", async (_name, fields, expected) => {
    expect((await importRecords([restInline(1, fields)])).comments).toMatchObject([expected]);
  });

  test("a comment whose pull is missing gets a pull of unknown state", async () => {
    expect((await importRecords([restInline(1, {}, 8)])).pulls).toMatchObject([{ pull: 8, state: null, title: null }]);
  });

  test("issues, their comments and unsubmitted reviews are left out", async () => {
    const issue = "https://github.com/example/widgets/issues/2";
    const found = await importRecords([
      restPull(2, { html_url: issue }),
      restConversation(1, { html_url: `${issue}#issuecomment-1` }),
      restReview(2, { state: "PENDING", submitted_at: undefined }),
    ]);
    expect(found).toMatchObject({ pulls: [], comments: [], report: { ignored: 3, problemCount: 0 } });
  });

  test("a page of search results gives its pulls", async () => {
    const item = restPull(2, { merged_at: undefined, pull_request: { merged_at: "2025-03-03T10:00:00Z" } });
    const { pulls } = await importRecords([{ total_count: 1, items: [item] }]);
    expect(pulls).toMatchObject([{ pull: 2, state: "merged", merged_at: "2025-03-03T10:00:00Z" }]);
  });

  test("replies to replies join the first comment's thread, and a circle of them ends", async () => {
    const reply = (id, to) => restInline(id, { in_reply_to_id: to });
    const { comments } = await importRecords([
      reply(4, 3),
      reply(3, 2),
      reply(2, 1),
      restInline(1),
      reply(8, 9),
      reply(9, 8),
    ]);
    expect(comments.slice(0, 4).map((comment) => comment.thread_id)).toEqual(["1", "1", "1", "1"]);
    expect(comments[4].thread_id).toBe(comments[5].thread_id);
  });

  test("a repository is one, whatever its letter case", async () => {
    const found = await importRecords([
      restPull(1),
      restInline(1, { html_url: "https://github.com/Example/Widgets/pull/1" }),
    ]);
    expect([found.pulls.length, found.report.repos]).toEqual([1, ["example/widgets"]]);
  });
});

describe("a bad record is reported with its place, and the others are kept", () => {
  const [first, third] = [json(restInline(1)), json(restInline(3))];

  test.each(
    [
      ["a cut string", json(restInline(2)).slice(0, 60), "not valid JSON"],
      ["a cut object", '{"id":2,"user":', "the record is cut short"],
      ["plain text", "gh: connection reset", "not valid JSON"],
      ["pandas' empty cell", '{"id": 2, "line": NaN}', "NaN or Infinity"],
      ["a trailing comma", '{"id": 2,}', "a comma before"],
      ["a fence", "```", "Markdown fence"],
      ["a wrong type", json(restInline(2, { body: 7 })), "body: Invalid input: expected string, received number"],
      ["an id that JSON cannot hold", json(restInline(2 ** 60)), "id: "],
      ["an impossible day", json(restInline(2, { created_at: "2025-02-30T00:00:00Z" })), "created_at: "],
      ["an ambiguous day", json(restInline(2, { created_at: "01/02/2025" })), '"01/02/2025" is not a time'],
      ["no time", json(restInline(2, { created_at: null })), "created_at is missing"],
      ["no pull", json({ id: 2, user: null, body: "x" }), "names its pull"],
      [
        "GitHub's error",
        json({ message: "API rate limit exceeded", documentation_url: "x" }),
        "API rate limit exceeded",
      ],
      ["gh pr list with no url", json({ number: 2, title: "x", mergedAt: null }), "gh pr list --state all --json url,"],
      ["arrays nested too deep", "[".repeat(65_536), "nested over the limit of 64 levels"],
      ["a record over the limit", json(restInline(2, { body: "x".repeat(17 * 2 ** 20) })), "over the limit of 16 MiB"],
    ].map(([name, line, problem]) => ({ name, line, problem })),
  )("$name", async ({ line, problem }) => {
    const found = await importText(`${first}\n${line}\n${third}\n`);
    expect(idsOf(found)).toEqual([1, 3]);
    expect(problemsOf(found)).toEqual([[2, 2, expect.stringContaining(problem)]]);
  });

  test("in an array on one line", async () => {
    const found = await importText(`[${first},null,${json(restInline(2, { id: "two" }))},${third}]`);
    expect(idsOf(found)).toEqual([1, 3]);
    expect(problemsOf(found)).toEqual([
      [1, 2, "not a JSON object"],
      [1, 3, "id: expected a whole number"],
    ]);
  });

  test("in an indented array", async () => {
    const text = json([restInline(1), restInline(2), restInline(3)], null, 2).replace('"id": 2', '"id": ?');
    const found = await importText(text);
    expect(idsOf(found)).toEqual([1, 3]);
    expect(problemsOf(found)).toEqual([[text.split("\n").indexOf('    "id": ?,'), 2, "not valid JSON"]]);
  });

  test("in a download that was cut off", async () => {
    const text = json([restInline(1), restInline(2)]);
    expect(problemsOf(await importText(text.slice(0, -1)))).toEqual([
      [1, 3, "the file ends in the middle of an array"],
    ]);
    const found = await importText(text.slice(0, -50));
    expect([idsOf(found), problemsOf(found)]).toEqual([[1], [[1, 2, "the file ends in the middle of a record"]]]);
  });

  test("in gzip that was cut off", async () => {
    const bytes = gzipSync(jsonLines(Array.from({ length: 200 }, (_, id) => restInline(id))));
    const found = await importText(bytes.subarray(0, bytes.length / 2));
    expect(found.comments.length).toBeGreaterThan(20);
    expect(found.report.problems.at(-1).problem).toContain("gzip data is damaged");
  });
});

test("a folder is searched recursively, past files that are no dumps and links that loop", async () => {
  const root = folder({
    "a b/c/anything.txt": jsonLines([restInline(1)]),
    "README.md": "# Dumps\n[link](x)\n",
    "groups.jsonl": '{"id":1,"group":"x"}\n',
    "image.png": Buffer.from([0x89, 0x50, 0, 0xff]),
    "empty.json": "[]",
    "broken.json": '[{"id":',
    ".git/x.json": "{",
  });
  symlinkSync(root, join(root, "loop"), "dir");
  const { report } = await importPaths([root]);
  expect(report).toMatchObject({
    files: 3,
    comments: { added: 1, unchanged: 0 },
    problems: [{ file: join(root, "broken.json") }],
  });
  expect(report.skippedFiles.map((path) => basename(path))).toEqual(["README.md", "groups.jsonl", "image.png"]);
});

describe("properties", () => {
  const body = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.string({ unit: fc.constantFrom(...'{}[]",:\\\n\r\0é', "\ud83d") }),
  );
  const makers = [restInline, restReview, restConversation];
  const history = fc
    .array(fc.tuple(fc.constantFrom(...makers), body, fc.integer({ min: 1, max: 3 })), { maxLength: 8 })
    .map((rows) => [
      restPull(1),
      restPull(2),
      ...rows.map(([make, text, pull], id) => make(2 ** 32 + id, { body: text }, pull)),
    ]);

  test("layout and order do not matter, and a second import changes nothing", async () => {
    const shuffled = history.chain((records) =>
      fc.tuple(fc.constant(records), fc.shuffledSubarray(records, { minLength: records.length })),
    );
    await fc.assert(
      fc.asyncProperty(shuffled, fc.constantFrom(...Object.values(LAYOUTS)), async ([records, order], layout) => {
        const expected = await importRecords(records);
        const found = await importText(layout(order));
        expect([found.pulls, found.comments, found.report.problems]).toEqual([expected.pulls, expected.comments, []]);
        const { report } = await importRecords(records, found.store);
        expect(report.pulls.unchanged + report.comments.unchanged).toBe(records.length);
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  test("a line cut anywhere costs that record alone, wherever the chunks fall", () => {
    fc.assert(
      fc.property(history, fc.nat(), fc.nat(), fc.integer({ min: 1, max: 300 }), (records, which, where, size) => {
        const lines = records.map((record) => json(record));
        const cut = which % lines.length;
        lines[cut] = lines[cut].slice(0, 1 + (where % (lines[cut].length - 1)));
        const [text, found, faults] = [lines.join("\n"), [], []];
        const splitter = new RecordSplitter({
          onRecord: (value) => found.push(value),
          onUnreadable: (_, at) => faults.push(at.line),
        });
        for (let at = 0; at < text.length; at += size) splitter.write(text.slice(at, at + size));
        splitter.end();
        expect([found, faults]).toEqual([records.toSpliced(cut, 1), [cut + 1]]);
      }),
      { seed: 2, numRuns: 300 },
    );
  });

  test("any value in any field is stored or reported, and never thrown", async () => {
    const fields = [...new Set(RECORDS.flatMap(Object.keys))];
    const damaged = fc.tuple(fc.constantFrom(...RECORDS), fc.constantFrom(...fields), fc.jsonValue({ maxDepth: 2 }));
    const records = fc
      .sample(damaged, { seed: 3, numRuns: 1500 })
      .map(([record, field, value]) => ({ ...record, [field]: value }));
    const { pulls, comments, ignored, problemCount } = (await importRecords(records)).report;
    const saved = [...Object.values(pulls), ...Object.values(comments)].reduce((sum, count) => sum + count);
    expect(saved + ignored + problemCount).toBe(records.length);
  });
});

describeWithShared("the corpus", () => {
  test("imports without a bad record, and again without a change", async () => {
    const { store, report } = await importPaths([join(SHARED, "corpus")]);
    expect(report).toMatchObject({ problemCount: 0, pulls: { added: 60 + 865 + 830 } });
    const again = await importDumps(store, findDumps([join(SHARED, "corpus")]));
    expect(again).toMatchObject({ pulls: { added: 0, updated: 0 }, comments: { added: 0, updated: 0 } });
  });
});
