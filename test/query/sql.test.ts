import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { openSample } from "../../src/import/open-sample.js";
import { readPulls } from "../../src/query/read-pulls.js";
import { formatRows } from "../../src/query/sql/format-rows.js";
import { readOnlyQuery } from "../../src/store/query/read-only-query.js";
import { unreadPulls } from "../../src/store/query/unread-pulls.js";
import { saveReadings } from "../../src/store/save-readings.js";
import { comment, pull, storeOf } from "../support/history.js";
import { folder, precedent, ROOT, start } from "../support/run.js";

const ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)";

function project() {
  const cwd = folder();
  const file = join(cwd, "data", "reviews.db");
  storeOf([pull(1, [comment("Add a test.")])], file).close();
  return { cwd, file };
}

const rowsOf = (file, sql) => [...readOnlyQuery(file, sql).rows];

async function formatted(format, columns, ...batches) {
  let text = "";
  for await (const part of formatRows(
    batches.map((rows) => ({ columns, rows })),
    format,
  ))
    text += part;
  return text;
}

describe("sql only reads", () => {
  it.each([
    "DELETE FROM comment",
    "WITH x AS (SELECT 1) DELETE FROM comment RETURNING id",
    "CREATE TEMP TABLE t (x)",
    "ATTACH 'FOLDER/other.db' AS other",
    "/* a */ -- b\n VACUUM INTO 'FOLDER/copy.db'",
    "SELECT 1; DELETE FROM comment",
    "PRAGMA user_version = 9",
    "PRAGMA user_version(9)",
    "pragma/**/journal_mode = delete",
    "PRAGMA query_only = OFF",
    "PRAGMA wal_checkpoint(TRUNCATE)",
    "PRAGMA optimize",
    "SELECT load_extension('FOLDER/x')",
    "-- nothing",
  ])("refuses %j", (sql) => {
    const { cwd, file } = project();
    const before = readFileSync(file);
    expect(() => rowsOf(file, sql.replace("FOLDER", cwd))).toThrow(
      /read-only|more than one statement|not authorized|empty/,
    );
    expect(readFileSync(file).equals(before)).toBe(true);
    expect(readdirSync(cwd)).toEqual(["data"]);
  });

  it.each([
    "-- why\nSELECT 'delete; attach';",
    "VALUES (1)",
    "PRAGMA table_info(comments)",
    "PRAGMA user_version;",
    "EXPLAIN QUERY PLAN SELECT 1",
  ])("runs %j", (sql) => {
    expect(rowsOf(project().file, sql).length).toBeGreaterThan(0);
  });
});

describe("rows", () => {
  it("keeps big integers, blobs and infinity exact", () => {
    expect(rowsOf(project().file, "SELECT 9007199254740991, 9007199254740993, x'00ff', 1e999, 0.5, NULL")).toEqual([
      [9007199254740991, "9007199254740993", "00ff", "Infinity", 0.5, null],
    ]);
  });

  it("writes one JSON array across batches, and loses no column to its namesake", async () => {
    expect(JSON.parse(await formatted("json", ["a", "a"], [[1, 2]], [[3, 4]], []))).toEqual([
      { a: 1, a_2: 2 },
      { a: 3, a_2: 4 },
    ]);
    expect(await formatted("json", ["a"], [])).toBe("[]\n");
  });

  it.each([
    ["=1+1", "'=1+1"],
    ["+1", "'+1"],
    ["- item", "'- item"],
    ["@ada", "'@ada"],
    ["\u0000 =x", "' =x"],
    ["\r\n=x", `"'\n=x"`],
    ["a;=x", '"a;=x"'],
    ['say "hi", then', '"say ""hi"", then"'],
    [-5, "-5"],
    [null, '""'],
  ])("writes %j to CSV as %j", async (cell, written) => {
    expect(await formatted("csv", ["=h"], [[cell]])).toBe(`'=h\n${written}\n`);
  });

  it("aligns a table by what the terminal shows", async () => {
    expect(
      await formatted(
        "table",
        ["text", "n"],
        [
          ["内存泄", 5],
          ["a\n\u0007b", 10],
        ],
      ),
    ).toBe("text     n\n内存泄   5\na b     10\n");
  });
});

describe("the command", () => {
  it("prints row objects, from a query saved by Windows", async () => {
    const input = Buffer.from("\ufeff-- mine\r\nSELECT pull, body FROM comments;\r\n", "utf16le");
    expect((await precedent(["sql", "-", "--json"], { ...project(), input })).json()).toEqual([
      { pull: 1, body: "Add a test." },
    ]);
  });

  it("stops a query that never yields a row", async () => {
    const result = await precedent(["sql", "--timeout", "1", `${ENDLESS} SELECT count(*) FROM n`], project());
    expect(result).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining("limit of 1 s") });
  });

  it("streams, and ends quietly when the pipe closes", async () => {
    const { child, done } = start(["sql", "--csv", `${ENDLESS} SELECT i FROM n`], project());
    await once(child.stdout, "data");
    child.stdout.destroy();
    expect(await done).toMatchObject({ code: 0, stderr: "", stdout: expect.stringMatching(/^i\n1\n2\n/) });
  });

  it("reports a mistake in one line", async () => {
    expect(await precedent(["sql", "SELECT nope FROM pulls"], project())).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/^error: no such column: nope.*\n$/),
    });
  });

  it("says why the feedback view is empty, and fills the sample's", async () => {
    const args = ["sql", "--json", "SELECT count(*) AS n FROM feedback"];
    expect((await precedent(args, project())).stderr).toContain("precedent mine");
    expect((await precedent([...args, "--sample"], { cwd: folder() })).json()[0].n).toBeGreaterThan(50);
  });
});

describe("the documented views and queries", () => {
  const page = readFileSync(join(ROOT, "docs", "formats.md"), "utf8");
  const queries = readFileSync(join(ROOT, "examples", "queries.sql"), "utf8").match(/^SELECT[^;]+;/gm);
  const hasShell = !spawnSync("sqlite3", ["-version"]).error;
  if (!hasShell) console.warn("Skipped the test of the sqlite3 shell: it is not installed.");

  async function minedSample() {
    const store = await openSample();
    saveReadings(store, readPulls(store, unreadPulls(store)));
    const file = join(folder(), "reviews.db");
    await store.backup(file);
    return file;
  }

  it("has ten queries that each find something, and names every column of the views", async () => {
    const file = await minedSample();
    expect(queries).toHaveLength(10);
    for (const sql of queries) expect(rowsOf(file, sql).length, sql).toBeGreaterThan(0);
    for (const view of ["pulls", "comments", "feedback"]) {
      const section = page.split("\n\n").find((text) => text.startsWith(`**\`${view}\`**`));
      for (const column of readOnlyQuery(file, `SELECT * FROM ${view}`).columns)
        expect(section).toContain(`\`${column}\``);
    }
  });

  it.runIf(hasShell)("gives the same rows in the stock sqlite3 shell", async () => {
    const file = await minedSample();
    const shell = (sql) =>
      JSON.parse(execFileSync("sqlite3", ["-json", file, sql], { encoding: "utf8" })).map(Object.values);
    expect(shell("PRAGMA integrity_check")).toEqual([["ok"]]);
    for (const sql of queries) expect(shell(sql), sql).toEqual(rowsOf(file, sql));
  });
});
