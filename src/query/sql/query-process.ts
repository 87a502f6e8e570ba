import { Worker } from "node:worker_threads";
import { InputError } from "../../errors.js";
import { queryFailure, readOnlyQuery } from "../../store/query/read-only-query.js";
import type { Cell } from "../../terminal/table-layout.js";
import type { Query, QueryReply } from "./run-query.js";

/** The child process of `runQuery`. It answers each message with the query's next rows. */

const BATCH_ROWS = 500;
const BATCH_CHARACTERS = 2 ** 20;

// While SQLite holds this thread, only another can notice that the parent has been killed.
new Worker(`setInterval(() => process.ppid === ${process.ppid} || process.kill(process.pid, "SIGKILL"), 500)`, {
  eval: true,
}).unref();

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
