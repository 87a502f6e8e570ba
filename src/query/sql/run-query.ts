import { type ChildProcess, fork } from "node:child_process";
import { IncompleteError, InputError } from "../../errors.js";
import type { StoreAddress } from "../../store/query/read-only-query.js";
import type { Cell } from "../../terminal/table-layout.js";

export interface Query {
  address: StoreAddress;
  sql: string;
}

export interface Batch {
  columns: string[];
  rows: Cell[][];
  done: boolean;
}

export type QueryReply = Batch | { failure: string; badInput: boolean };

/** The longest wait that `setTimeout` can hold. */
const MAX_WAIT_MS = 2 ** 31 - 1;

/**
 * Streams a query's rows from a child process, because better-sqlite3 cannot interrupt a statement and a thread that
 * is inside SQLite cannot be stopped. Time spent waiting for the caller, as behind a pager, does not count.
 */
export async function* runQuery(query: Query, limitSeconds: number): AsyncGenerator<Batch> {
  const child = fork(new URL("query-process.js", import.meta.url), {
    serialization: "advanced",
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    execArgv: [],
    env: { TZ: process.env.TZ, TMPDIR: process.env.TMPDIR },
  });
  const stop = () => child.kill("SIGKILL");
  process.once("exit", stop);
  try {
    let remainingMs = limitSeconds * 1000;
    for (let message: Query | "more" = query; ; message = "more") {
      const asked = performance.now();
      const reply = remainingMs > 0 ? await ask(child, message, remainingMs) : undefined;
      remainingMs -= performance.now() - asked;
      if (!reply) {
        throw new InputError(`The query was stopped at its limit of ${limitSeconds} s. Narrow it, or raise --timeout.`);
      }
      if ("failure" in reply) throw new (reply.badInput ? InputError : IncompleteError)(reply.failure);
      yield reply;
      if (reply.done) return;
    }
  } finally {
    process.off("exit", stop);
    stop();
  }
}

/** Resolves to undefined when the time runs out. */
function ask(child: ChildProcess, message: Query | "more", waitMs: number): Promise<QueryReply | undefined> {
  return new Promise((resolve) => {
    const settle = (reply?: QueryReply) => {
      clearTimeout(timer);
      child.off("message", settle).off("exit", died);
      resolve(reply);
    };
    const died = () => settle({ failure: "The query died, probably for lack of memory. Narrow it.", badInput: true });
    const timer = setTimeout(settle, Math.min(waitMs, MAX_WAIT_MS));
    child.on("message", settle).on("exit", died);
    child.send(message, (error) => error && died());
  });
}
