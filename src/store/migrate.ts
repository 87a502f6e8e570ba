import type { Store } from "./open-store.js";
import { ANSWERS } from "./schema/answers.js";
import { HISTORY } from "./schema/history.js";
import { READINGS } from "./schema/readings.js";
import { SYNC } from "./schema/sync.js";
import { VERSION_2 } from "./schema/version-2.js";

/** "PRCD", in the file's header. */
export const APPLICATION_ID = 0x50524344;

/** Entry n takes a database from version n to n + 1. A released entry never changes: add another. */
export const MIGRATIONS: readonly string[] = [HISTORY + READINGS + SYNC + ANSWERS, VERSION_2];

export function migrate(store: Store): void {
  store
    .transaction(() => {
      // Read under the write lock: another process may have migrated since the file was opened.
      const version = store.pragma("user_version", { simple: true }) as number;
      for (const migration of MIGRATIONS.slice(version)) store.exec(migration);
      store.pragma(`application_id = ${APPLICATION_ID}`);
      store.pragma(`user_version = ${MIGRATIONS.length}`);
    })
    .immediate();
}
