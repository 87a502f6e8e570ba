import Database from "better-sqlite3";
import { asExpected, InputError, messageOf } from "../../errors.js";
import type { Cell } from "../../terminal/table-layout.js";
import type { Store } from "../open-store.js";

/** A database as another process can open it: a file's path, or the bytes of one in memory. */
export type StoreAddress = string | Buffer;

/** An integer beyond 2^53 is its digits, a blob is hexadecimal: no JSON reader then rounds or mangles them. */

const LEADING_COMMENTS = /^(?:[\s;]|--[^\n]*|\/\*[^*]*\*+(?:[^/*][^*]*\*+)*\/)*/;
const READING_STATEMENT = /^(?:select|with|values|explain|pragma)\b/i;
const PRAGMA = /^pragma\b/i;
/** Many pragmas take effect as they are compiled, and SQLite calls some of those read-only. */
const READING_PRAGMA =
  /^pragma\s+(?:main\.)?(?:(?:table|index|foreign_key|function|module|collation|database|pragma)_(?:list|x?info)|(?:integrity|quick|foreign_key)_check|(?:(?:user|schema|data)_version|application_id|page_(?:count|size)|freelist_count|encoding|compile_options)[\s;]*$)/i;

export function addressOf(store: Store): StoreAddress {
  return store.memory ? store.serialize() : store.name;
}

/** Runs one statement that a user typed, on a connection of its own that cannot write. */
export function readOnlyQuery(address: StoreAddress, sql: string): { columns: string[]; rows: Iterator<Cell[]> } {
  const text = sql.replace(LEADING_COMMENTS, "");
  if (text === "") throw new InputError('The query is empty. Try precedent sql "SELECT * FROM pulls LIMIT 5".');
  if (!READING_STATEMENT.test(text) || (PRAGMA.test(text) && !READING_PRAGMA.test(text))) throw refusal();

  const store = new Database(address, { readonly: true });
  store.pragma("query_only = ON");
  const statement = store.prepare<[], unknown[]>(text);
  if (!statement.reader || !statement.readonly) throw refusal();
  const rows = statement.raw().safeIntegers().iterate();
  return { columns: statement.columns().map(({ name }) => name), rows: toCells(rows) };
}

/** Whatever goes wrong in a user's query, short of the disk or a lock, is the query's fault. */
export function queryFailure(error: unknown) {
  const problem = messageOf(error).replaceAll("\u00a0", "<no-break space>").replace(/\s+/g, " ").replace(/\.$/, "");
  return asExpected(error) ?? new InputError(`${problem}. Correct the query; precedent sql --help lists the views.`);
}

function refusal(): InputError {
  return new InputError("sql is read-only. Start the query with SELECT, WITH, VALUES, EXPLAIN or a PRAGMA that lists.");
}

function* toCells(rows: Iterable<unknown[]>): Generator<Cell[]> {
  for (const row of rows) yield row.map(toCell);
}

function toCell(value: unknown): Cell {
  if (value === null) return null;
  if (Buffer.isBuffer(value)) return value.toString("hex");
  if (typeof value === "bigint" && Number.isSafeInteger(Number(value))) return Number(value);
  return typeof value === "number" && Number.isFinite(value) ? value : String(value);
}
