import { InputError } from "../../errors.js";
import { queryFailure, readOnlyQuery } from "../../store/query/read-only-query.js";
import { endWithParent } from "../../terminal/end-with-parent.js";
import type { Cell } from "../../terminal/table-layout.js";
import type { Query, QueryReply } from "./run-query.js";

/** The child process of `runQuery`. It answers each message with the query's next rows. */

const BATCH_ROWS = 500;
const BATCH_CHARACTERS = 2 ** 20;

endWithParent();

let running: ReturnType<typeof readOnlyQuery> | undefined;

function nextBatch(query: Query): QueryReply {
  running ??= readOnlyQuery(query.address, query.sql);
  const rows: Cell[][] = [];
  let characters = 0;
  while (rows.length < BATCH_ROWS && characters < BATCH_CHARACTERS) {
    const next = running.rows.next();
    if (next.done) return { columns: running.columns, rows, done: true };
    rows.push(next.value);
    for (const cell of next.value) characters += typeof cell === "string" ? cell.length : 0;
  }
  return { columns: running.columns, rows, done: false };
}

process.on("message", (query: Query) => {
  try {
    process.send?.(nextBatch(query));
  } catch (error) {
    const failure = queryFailure(error);
    process.send?.({ failure: failure.message, badInput: failure instanceof InputError } satisfies QueryReply);
  }
});
