import { accessSync, constants, existsSync, mkdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname } from "node:path";
import type Database from "better-sqlite3";
import { asExpected, codeOf, InputError } from "../errors.js";
import { connect } from "./connect.js";
import { APPLICATION_ID, MIGRATIONS, migrate } from "./migrate.js";

export type Store = Database.Database;

/** `read` and `write` need the database to exist; `create` makes it where it does not. */
export type Access = "read" | "write" | "create";

/** Longer than any one transaction of ours, so that a second writer waits its turn. */
const BUSY_TIMEOUT_MS = 60_000;

export function openStore(file: string, access: Access): Store {
  if (file.trim() === "") throw new InputError("The database's path is empty. Give --db a file.");
  const existing = statSync(file, { throwIfNoEntry: false });
  if (existing?.isDirectory()) throw new InputError(`${file} is a folder, not a database. Give --db a file.`);
  // SQLite takes a file of one byte for an empty database, and would overwrite it.
  if (existing?.size === 1) throw notOurs(file);
  if (access === "create") mkdirSync(dirname(file), { recursive: true });
  else if (!existing?.size) {
    throw new InputError(
      `There is no database at ${file}. Make one with precedent sync or precedent import, or try --sample.`,
    );
  }

  try {
    return openFile(file, access);
  } catch (error) {
    if (access !== "read" || !/^SQLITE_(READONLY|CANTOPEN)/.test(codeOf(error))) throw error;
    return openInMemory(file);
  }
}

/** The database as a place to keep a model's answers, for a command that can do without one. */
export function openAnswerStore(file: string): Store | undefined {
  let store: Store | undefined;
  try {
    accessSync(file, constants.W_OK);
    store = openStore(file, "write");
    if (store.pragma("quick_check(model_answer)", { simple: true }) === "ok") return store;
  } catch (error) {
    if (!asExpected(error)) throw error;
  }
  store?.close();
  return undefined;
}

function openFile(file: string, access: Access): Store {
  const store = connect(file, { readonly: access === "read", timeout: BUSY_TIMEOUT_MS });
  try {
    const outdated = versionOf(store, file) < MIGRATIONS.length;
    if (access === "read") {
      if (outdated) openStore(file, "write").close();
      // Saves a system call for each of the scattered pages that a search reads.
      store.pragma("mmap_size = 2000000000");
      return store;
    }
    // Takes effect in a new file only. Comments with hunks fill the default 4 KiB pages badly.
    store.pragma("page_size = 16384");
    store.pragma("journal_mode = WAL");
    store.pragma("synchronous = NORMAL");
    if (outdated) migrate(store);
    return store;
  } catch (error) {
    store.close();
    throw error;
  }
}

/** In the file's header, these two bytes are 2 where it is used with a write-ahead log, and 1 where it is not. */
const JOURNAL_BYTES = [18, 20] as const;

/** The most that Node reads, and SQLite holds, in one piece. */
const MAX_COPY_BYTES = 2_000_000_000;

/** Even a reader needs to make files beside a database, and to migrate an old one. Where it may not, it reads a copy. */
function openInMemory(file: string): Store {
  const store = connect(bytesOf(file).fill(1, ...JOURNAL_BYTES), {});
  if (versionOf(store, file) < MIGRATIONS.length) migrate(store);
  return store;
}

function bytesOf(file: string): Buffer {
  const refusal = (reason: string) =>
    new InputError(`${file} cannot be read in a read-only place, as ${reason}. Copy its folder to a writable one.`);
  if (statSync(file).size > MAX_COPY_BYTES) throw refusal("it is over 2 GB");
  const log = `${realpathSync(file)}-wal`;
  if (!statSync(log, { throwIfNoEntry: false })?.size) return readFileSync(file);
  // Only SQLite can read the log, and only through the index that the writer left beside it.
  if (!existsSync(log.replace(/wal$/, "shm"))) throw refusal(`its latest changes are still in ${log}`);
  const source = connect(file, { readonly: true });
  try {
    return source.serialize();
  } finally {
    source.close();
  }
}

function notOurs(file: string): InputError {
  return new InputError(`${file} is not a precedent database. Choose another file with --db.`);
}

/** Refuses, before anything is written, a file that is not ours to change. */
function versionOf(store: Store, file: string): number {
  let header: { application: number; version: number; objects: number };
  try {
    header = store
      .prepare(
        `SELECT application_id AS application, user_version AS version, (SELECT count(*) FROM sqlite_schema) AS objects
         FROM pragma_application_id, pragma_user_version`,
      )
      .get() as typeof header;
  } catch (error) {
    throw codeOf(error) === "SQLITE_NOTADB" ? notOurs(file) : error;
  }
  const blank = header.objects === 0 && header.version === 0 && header.application === 0;
  if (!blank && header.application !== APPLICATION_ID) throw notOurs(file);
  if (header.version > MIGRATIONS.length) {
    throw new InputError(`${file} was written by a newer version of precedent. Upgrade precedent to open it.`);
  }
  return header.version;
}
