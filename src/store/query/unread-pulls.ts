import type { Store } from "../open-store.js";
import type { PullRef } from "../records.js";
import { type Reading, saveReadings } from "../save-readings.js";

/** The pulls that have a comment which mining has not read, each with how many. */
export function unreadPulls(store: Store): (PullRef & { unread: number })[] {
  return store
    .prepare<[], PullRef & { unread: number }>(
      `SELECT repo.name AS repo, pull AS number, unread
       FROM (SELECT repo_id, pull, count(*) AS unread FROM comment
             WHERE id NOT IN (SELECT comment FROM reading) GROUP BY repo_id, pull)
       JOIN repo ON repo.id = repo_id`,
    )
    .all();
}

export function hasReadings(store: Store): boolean {
  return store.prepare("SELECT 1 FROM reading").get() !== undefined;
}

/**
 * Adds readings for this connection alone, so that a command that only reads can have them too: a temporary table hides
 * the one in the file. What mining saved stands, as a model may have corrected it.
 */
export function lendReadings(store: Store, readings: Reading[]): void {
  store.exec(
    "CREATE TEMP TABLE IF NOT EXISTS reading (comment INTEGER PRIMARY KEY, dropped TEXT, concern TEXT, outcome TEXT)",
  );
  saveReadings(store, readings);
  store.exec("INSERT OR REPLACE INTO temp.reading SELECT comment, dropped, concern, outcome FROM main.reading");
}
