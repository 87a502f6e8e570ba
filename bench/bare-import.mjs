// What `import` is measured against: one table, one transaction, full-text indexing, and no checks, keys or other indexes.
//
//   node bench/bare-import.mjs DATABASE FILE...
import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import Database from "better-sqlite3";

const [db, ...files] = process.argv.slice(2);
const store = new Database(db);
store.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
  CREATE TABLE record (id, url, author, created_at, path, body, hunk);
  CREATE VIRTUAL TABLE text USING fts5 (body, content = record, tokenize = 'porter unicode61 remove_diacritics 2');
  BEGIN`);
const insert = store.prepare("INSERT INTO record VALUES (?, ?, ?, ?, ?, ?, ?)");
const index = store.prepare("INSERT INTO text (rowid, body) VALUES (?, ?)");
for (const file of files) {
  for await (const line of createInterface({ input: createReadStream(file) })) {
    const r = JSON.parse(line);
    const row = insert.run(r.id ?? r.number, r.html_url, r.user.login, r.created_at, r.path, r.body, r.diff_hunk);
    if (r.id) index.run(row.lastInsertRowid, r.body);
  }
}
store.exec("COMMIT").close();
