import { realpathSync } from "node:fs";
import { codeOf } from "../errors.js";
import { connect } from "./connect.js";
import type { Store } from "./open-store.js";

/**
 * Takes the right to sync this database and returns its release, or undefined while another sync has it. The lock is
 * SQLite's own, on an empty file beside the database: the system drops it when its holder dies, so it is never stale.
 */
export function trySyncLock(store: Store): (() => void) | undefined {
  const lock = connect(store.memory ? ":memory:" : `${realpathSync(store.name)}-sync`, { timeout: 0 });
  try {
    lock.pragma("journal_mode = MEMORY");
    lock.exec("BEGIN IMMEDIATE");
    return () => lock.close();
  } catch (error) {
    lock.close();
    if (codeOf(error) === "SQLITE_BUSY") return undefined;
    throw error;
  }
}
