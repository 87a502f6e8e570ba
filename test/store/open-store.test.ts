import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { MIGRATIONS } from "../../src/store/migrate.js";
import { openStore } from "../../src/store/open-store.js";
import { comment, pull, storeOf } from "../support/history.js";
import { folder } from "../support/run.js";

function addMigration(sql) {
  MIGRATIONS.push(sql);
  onTestFinished(() => void MIGRATIONS.pop());
}

function filledDatabase() {
  const file = join(folder(), "new folder", "reviews.db");
  storeOf([pull(1, [comment("Please add a test.")])], file).close();
  return file;
}

test("a new database is in WAL mode, at the newest version, with the documented views", () => {
  const store = openStore(filledDatabase(), "read");
  const columns = (view, count) =>
    store
      .prepare(`SELECT * FROM ${view}`)
      .columns()
      .slice(0, count)
      .map(({ name }) => name)
      .join(" ");
  expect(store.pragma("journal_mode", { simple: true })).toBe("wal");
  expect(store.pragma("user_version", { simple: true })).toBe(MIGRATIONS.length);
  expect(columns("pulls", 8)).toBe("repo pull title author state created_at merged_at url");
  expect(columns("comments", 12)).toBe(
    "repo pull comment_id kind thread_id author is_bot path line body created_at url",
  );
  expect(columns("feedback", 4)).toBe("repo pull comment_id concern");
  expect(() => store.exec("DELETE FROM comment")).toThrow(/readonly/);
});

test.each(["read", "write", "create"])("%s access migrates an older database and keeps its rows", (access) => {
  const file = filledDatabase();
  addMigration("ALTER TABLE pull ADD COLUMN added DEFAULT 7");
  expect(openStore(file, access).prepare("SELECT number, added FROM pull").all()).toEqual([{ number: 1, added: 7 }]);
});

test("a migration that fails leaves the old version", () => {
  const file = filledDatabase();
  addMigration("DELETE FROM comment; SELECT 1 FROM nowhere");
  expect(() => openStore(file, "write")).toThrow(/nowhere/);
  const store = new Database(file);
  expect(store.pragma("user_version", { simple: true })).toBe(MIGRATIONS.length - 1);
  expect(store.prepare("SELECT count(*) FROM comment").pluck().get()).toBe(1);
});

test.each([
  ["text", (file) => writeFileSync(file, "my notes\n".repeat(200)), /not a precedent database/],
  ["one byte", (file) => writeFileSync(file, "x"), /not a precedent database/],
  [
    "another program's database",
    (file) => new Database(file).exec("CREATE TABLE pull (x)").close(),
    /not a precedent database/,
  ],
  ["a newer database", (file) => storeOf([], file).exec("PRAGMA user_version = 999").close(), /newer version/],
])("%s is refused untouched", (_name, make, message) => {
  const root = folder();
  const file = join(root, "reviews.db");
  make(file);
  const before = readFileSync(file);
  for (const access of ["read", "write", "create"]) expect(() => openStore(file, access)).toThrow(message);
  expect(readFileSync(file).equals(before)).toBe(true);
  expect(readdirSync(root)).toEqual(["reviews.db"]);
});

test("only create makes a database, and never of a folder", () => {
  const root = folder();
  expect(() => openStore(join(root, "a.db"), "read")).toThrow(/no database at .* precedent import/);
  expect(() => openStore(join(root, "a.db"), "write")).toThrow(/no database/);
  expect(() => openStore(root, "create")).toThrow(/is a folder/);
  expect(readdirSync(root)).toEqual([]);
});
