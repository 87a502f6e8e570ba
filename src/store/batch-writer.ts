import type { Store } from "./open-store.js";
import { type HistoryWriter, historyWriter } from "./save-history.js";

export interface BatchWriter {
  /** The writer for one more record. It begins and commits transactions as they fill. */
  next(): HistoryWriter;
  commit(): void;
  /** Drops what is not committed, if anything. */
  rollBack(): void;
}

/** Enough to make commits cheap, and few enough that a kill loses a second or two of work. */
const RECORDS_PER_TRANSACTION = 30_000;

export function batchWriter(store: Store): BatchWriter {
  let writer: HistoryWriter | undefined;
  let records = 0;
  // SQLite ends the transaction itself when the disk is full.
  const end = (statement: string) => {
    if (store.inTransaction) store.exec(statement);
    writer = undefined;
    records = 0;
  };
  return {
    next() {
      if (++records > RECORDS_PER_TRANSACTION) end("COMMIT");
      writer ??= historyWriter(store.exec("BEGIN IMMEDIATE"));
      return writer;
    },
    commit: () => end("COMMIT"),
    rollBack: () => end("ROLLBACK"),
  };
}
