import { spawnSync } from "node:child_process";
import { chmodSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { connect } from "../../src/store/connect.js";
import { openStore } from "../../src/store/open-store.js";
import { jsonLines, restInline, restPull } from "../support/rest.js";
import { CLI, folder, precedent, ROOT } from "../support/run.js";

const PATCH = "--- a/src/widget.py\n+++ b/src/widget.py\n@@ -1 +1,2 @@\n import os\n+import sys\n";
const REVIEW = ["review", "--diff", "p.diff", "--json"];

async function imported(comment = restInline(1)) {
  const cwd = folder({ "dump.jsonl": jsonLines([restPull(1), comment]), "p.diff": PATCH });
  await precedent(["import", "dump.jsonl"], { cwd });
  return { cwd, db: join(cwd, "data/reviews.db") };
}

/** Permissions do not bind root, who therefore runs the command as nobody. */
const reader = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : {};
const asReader = (args, cwd) =>
  spawnSync(process.execPath, [CLI, ...args], { ...reader, cwd, env: { PATH: process.env.PATH }, encoding: "utf8" });

describe.skipIf(process.platform === "win32" || asReader(["--version"], ROOT).status !== 0)(
  "a read-only folder",
  () => {
    const VERSION_1 = readFileSync(join(ROOT, "test/fixtures/v1/reviews.db"));

    test.each(["current", "version 1", "version 1, open in a writer"])("with a database that is %s", async (kind) => {
      const { cwd, db } = await imported();
      if (kind !== "current") writeFileSync(db, VERSION_1);
      if (kind.endsWith("writer")) {
        const writer = connect(db, {});
        onTestFinished(() => void writer.close());
        writer.pragma("journal_mode = WAL");
        writer.exec("INSERT INTO repo (name) VALUES ('only/in-the-log')");
      }
      const [files, bytes] = [readdirSync(join(cwd, "data")), readFileSync(db, "latin1")];
      for (const file of files) chmodSync(join(cwd, "data", file), 0o444);
      chmodSync(join(cwd, "data"), 0o555);
      chmodSync(cwd, 0o777);
      onTestFinished(() => chmodSync(join(cwd, "data"), 0o755));

      const query =
        "SELECT count(*) > 0 AS some, count(original_commit_id) AS commits, (SELECT count(*) FROM repo WHERE name LIKE 'only/%') AS logged FROM comments";
      expect(JSON.parse(asReader(["sql", "--json", query], cwd).stdout)).toEqual([
        { some: 1, commits: 0, logged: Number(kind.endsWith("writer")) },
      ]);
      for (const args of [
        ["search", "remark"],
        ["stats"],
        ["report", "--skills", join(ROOT, "test/fixtures/v1/skills")],
        REVIEW,
      ]) {
        const { status, stderr } = asReader(args, cwd);
        expect([status, stderr]).toEqual([0, expect.not.stringMatching(/error|without/)]);
      }
      expect([readdirSync(join(cwd, "data")), readFileSync(db, "latin1") === bytes]).toEqual([files, true]);
    });
  },
);

test.each([
  ["its header", () => 0],
  [
    "its comments",
    (store) => store.prepare("SELECT rootpage - 1 FROM sqlite_schema WHERE name = 'comment'").pluck().get(),
  ],
])("a review goes on when the database is damaged in %s", async (_name, pageOf) => {
  const { cwd, db } = await imported();
  const store = openStore(db, "write");
  const start = pageOf(store) * store.pragma("page_size", { simple: true });
  store.close();
  writeFileSync(db, readFileSync(db).fill(0xff, start, start + 100));
  const result = await precedent(REVIEW, { cwd });
  expect(result.code).toBe(0);
  expect(result.json().checks.skipped).toContainEqual(expect.objectContaining({ name: "similar past feedback" }));
});

test("a search finds and marks a word that a huge comment repeats", async () => {
  const { cwd } = await imported(restInline(1, { body: "Please add a test. ".repeat(200_000) }));
  const { threads } = (await precedent(["search", "test", "--json"], { cwd })).json();
  expect(threads[0].matches[0].highlights[0]).toEqual([13, 17]);
});
