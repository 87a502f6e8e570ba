import { spawnSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { writeHistory } from "../../bench/generate-history.mjs";
import { openStore } from "../../src/store/open-store.js";
import { contents, jsonLines, restInline, restPull } from "../support/rest.js";
import { CLI, folder, precedent, start } from "../support/run.js";

function stored(file) {
  const store = openStore(file, "write");
  expect(store.pragma("integrity_check", { simple: true })).toBe("ok");
  const found = contents(store);
  store.close();
  return found;
}

test("imports from a pipe into the default database", async () => {
  const cwd = folder();
  const result = await precedent(["import", "-"], {
    cwd,
    input: gzipSync(JSON.stringify([restPull(1), restInline(1)])),
  });
  expect(result).toMatchObject({ code: 0, stderr: "", stdout: expect.stringContaining("1 comment: 1 new") });
  expect(stored(join(cwd, "data/reviews.db")).comments).toHaveLength(1);
});

test("a bad record gives its file and line, exit code 2, and the report as JSON", async () => {
  const cwd = folder({ "a b.jsonl": `${jsonLines([restPull(1)])}{oops\n${jsonLines([restInline(1)])}` });
  const result = await precedent(["import", "a b.jsonl", "--json"], { cwd });
  expect(result.code).toBe(2);
  expect(result.stderr).toMatch(/^a b.jsonl:2: not valid JSON\nerror: 1 bad record;[^\n]*\n$/);
  expect(result.json()).toMatchObject({ comments: { added: 1 }, problems: [{ file: "a b.jsonl", line: 2 }] });
});

test("a wrong path, or a folder with no dumps, is an error", async () => {
  const cwd = folder({ "notes/README.md": "Nothing here." });
  expect(await precedent(["import", "nowhere"], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("nowhere"),
  });
  expect(existsSync(join(cwd, "data"))).toBe(false);
  expect(await precedent(["import", "notes"], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("no dumps"),
  });
});

test("input past a limit is refused within a small heap", async () => {
  const repeated = (start, unit, mebibytes) =>
    Buffer.concat([gzipSync(start), ...Array(mebibytes).fill(gzipSync(unit.repeat(2 ** 20 / unit.length)))]);
  const cwd = folder({
    "long.json": repeated('{"body":"', "x", 40),
    "wide.json": repeated('{"files":[', "[], ", 40),
    "deep.json": repeated("", '{"a":[  ', 40),
  });
  const { code, stderr } = await precedent(["import", "."], { cwd, env: { NODE_OPTIONS: "--max-old-space-size=128" } });
  expect(stderr).toMatch(/deep.json:1: nested over the limit.*\nlong.json:1: .* 16 MiB.*\nwide.json:1: .* limit of/);
  expect(code).toBe(2);
});

test.skipIf(process.platform === "win32")(
  "kills and a full disk lose nothing, and importing again finishes the work",
  async () => {
    const cwd = folder({ "earlier.jsonl": jsonLines([restPull(1), restInline(1)]) });
    writeHistory(join(cwd, "dump"), { pulls: 200 });
    await precedent(["import", "earlier.jsonl", "dump", "--db", "clean.db"], { cwd });
    await precedent(["import", "earlier.jsonl", "--db", "a.db"], { cwd });
    const args = ["import", "dump", "--db", "a.db"];
    const survives = () =>
      expect(stored(join(cwd, "a.db")).comments).toContainEqual(expect.objectContaining({ comment_id: "1" }));

    // A limit on the size of files fails a write as a full disk does.
    const full = spawnSync("sh", ["-c", 'ulimit -f 1000; exec "$@"', "sh", process.execPath, CLI, ...args], {
      cwd,
      encoding: "utf8",
    });
    expect(full).toMatchObject({ status: 3, stderr: expect.stringMatching(/^error: .*free disk space[^\n]*\n$/) });
    survives();

    // The log appears when the database is opened, and grows during the commit.
    for (const logBytes of [0, 1, 1_000_000]) {
      const { child, done } = start(args, { cwd });
      const logSize = () => statSync(join(cwd, "a.db-wal"), { throwIfNoEntry: false })?.size ?? -1;
      while (logSize() < logBytes && child.exitCode === null) await setTimeout(1);
      child.kill("SIGKILL");
      await done;
      survives();
    }

    const both = await Promise.all([precedent(args, { cwd }), precedent(args, { cwd })]);
    expect(both.map(({ code }) => code)).toEqual([0, 0]);
    expect(stored(join(cwd, "a.db"))).toEqual(stored(join(cwd, "clean.db")));
  },
);
