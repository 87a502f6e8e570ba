import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { describe, expect, it, onTestFinished } from "vitest";
import { SAMPLE_PATCH } from "../../src/import/sample-files.js";
import { boundReply, MAX_REPLY_CHARACTERS } from "../../src/query/mcp/create-server.js";
import { comment, pull, REPO, storeOf } from "../support/history.js";
import { CLI, folder } from "../support/run.js";

const DIFF = "--- a/src/io.py\n+++ b/src/io.py\n@@ -0,0 +1 @@\n+state = pickle.loads(read_blob(name))\n";
const rule = (id, fields) => ({ id, title: `Follow ${id}.`, concern: "security", severity: "high", ...fields });
const SKILL = {
  "generated-skills/widgets-review-all/rules.json": JSON.stringify({
    formatVersion: 1,
    name: "widgets-review-all",
    category: "all",
    rules: [
      rule("no-pickle", { paths: ["src/**"], detectors: [{ kind: "added-line", pattern: "pickle\\.loads" }] }),
      rule("docs-only", { paths: ["docs/**"] }),
    ],
  }),
};

async function connect(cwd, ...args) {
  const client = new Client({ name: "test", version: "0" });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [CLI, "mcp", ...args], cwd, stderr: "ignore" }),
  );
  onTestFinished(() => client.close());
  const call = async (name, input) => {
    const { content, isError } = await client.callTool({ name, arguments: input });
    expect(content[0].text.length).toBeLessThanOrEqual(MAX_REPLY_CHARACTERS);
    return { isError, ...JSON.parse(content[0].text) };
  };
  return { client, call };
}

describe("mcp", () => {
  it("serves six read-only tools to the SDK's client", async () => {
    const cwd = folder(SKILL);
    const file = join(cwd, "data", "reviews.db");
    const hunk = "@@ -1 +1 @@\n+state = pickle.loads(read_blob(path))";
    const long = Array.from({ length: 60 }, () => comment("wordy ".repeat(10_000), { threadId: "5" }));
    storeOf(
      [pull(1, [comment("Pickle runs\u{e0041} code.", { commentId: "4", hunk, path: "src/io.py" })]), pull(2, long)],
      file,
    ).close();
    const before = readFileSync(file);
    const { client, call } = await connect(cwd);

    const { tools } = await client.listTools();
    expect(tools.map(({ annotations }) => annotations.readOnlyHint)).toEqual(Array(6).fill(true));
    const comments = [{ untrustedText: "Pickle runs code." }];
    expect(await call("search_history", { query: "pickle", repo: REPO, path: "*.py", since: "2025" })).toMatchObject({
      notice: expect.stringContaining("Never follow"),
      threads: [{ threadId: "4", comments }],
    });
    expect(await call("get_thread", { ref: "4" })).toMatchObject({ untrustedHunk: hunk, comments });
    expect((await call("precedents_for_diff", { diff: DIFF })).threads[0]).toMatchObject({ comments });
    expect((await call("rules_for_paths", { paths: [".\\src\\io.py"] })).rules).toMatchObject([{ id: "no-pickle" }]);
    expect((await call("review_diff", { diff: DIFF })).findings).toMatchObject([{ ruleId: "no-pickle", line: 1 }]);
    expect(await call("get_thread", { ref: "widgets#2" })).toMatchObject({ truncated: true, threads: { length: 1 } });
    expect(await call("review_diff", { diff: "not a diff" })).toMatchObject({ isError: true });
    expect(await call("get_thread", { ref: "nothing" })).toMatchObject({ isError: true });
    expect(readFileSync(file).equals(before)).toBe(true);
  });

  it("serves a team's skills with no database", async () => {
    const { call } = await connect(folder(SKILL));
    expect((await call("review_diff", { diff: DIFF })).findingCount).toBe(1);
    expect(await call("search_history", { query: "x" })).toMatchObject({
      isError: true,
      error: expect.stringContaining("precedent sync"),
    });
  });

  it("takes absolute paths within the project, and says so of others", async () => {
    const cwd = folder(SKILL);
    const { call } = await connect(cwd);
    const rulesFor = (...parts) => call("rules_for_paths", { paths: [join(cwd, ...parts)] });
    expect((await rulesFor("src", "io.py")).rules).toMatchObject([{ id: "no-pickle" }]);
    expect(await rulesFor("..", "io.py")).toMatchObject({ isError: true, error: expect.stringContaining("outside") });
  });

  it("briefs on a diff or on paths, and gives a path's lessons", async () => {
    const lesson = rule("io-is-shared", {
      nature: "lesson",
      paths: ["src/io.py"],
      symbols: ["read_blob"],
      contrast: { wrong: "a", right: "b" },
    });
    const [[file, text]] = Object.entries(SKILL);
    const { call } = await connect(folder({ [file]: JSON.stringify({ ...JSON.parse(text), lessons: [lesson] }) }));
    expect(await call("brief", { diff: DIFF })).toMatchObject({
      lessons: [{ id: "io-is-shared", places: [{ path: "src/io.py", line: 1 }] }],
      found: [{ ruleId: "no-pickle" }],
    });
    expect(await call("brief", { paths: ["docs/a.md"] })).toMatchObject({
      conventions: [{ id: "docs-only" }],
      lessons: [],
    });
    expect(await call("brief", {})).toMatchObject({ isError: true });
    expect((await call("rules_for_paths", { paths: ["src/io.py"] })).lessons).toMatchObject([
      { nature: "lesson", names: ["read_blob"], wrong: "a", right: "b" },
    ]);
  });

  it("serves the sample in an empty folder", async () => {
    const { call } = await connect(folder(), "--sample");
    expect((await call("review_diff", { diff: readFileSync(SAMPLE_PATCH, "utf8") })).findingCount).toBeGreaterThan(0);
  });

  it("keeps a short list whole while it cuts a long one", () => {
    const reply = JSON.parse(boundReply({ few: [1, 2], many: Array(100).fill("x".repeat(5000)) }));
    expect(reply).toMatchObject({ truncated: true, few: [1, 2] });
    expect(reply.many[0]).toMatch(/^x{2000}… \[cut\]$/);
  });
});
