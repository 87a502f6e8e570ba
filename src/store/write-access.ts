import type { Store } from "./open-store.js";
import type { SyncedRepo } from "./sync-state.js";

/** Whether a person may push to the repository. Whoever GitHub has not vouched for may not. */
export type WriterTest = (login: string | null) => boolean;

export function saveAccess(store: Store, repo: SyncedRepo, access: Map<string, boolean>, checkedAt: string): void {
  const upsert = store.prepare("INSERT OR REPLACE INTO access VALUES (?, ?, ?, ?)");
  for (const [login, canWrite] of access) upsert.run(repo.id, login, Number(canWrite), checkedAt);
}

export function writerTest(store: Store, repo: string): WriterTest {
  const logins = store
    .prepare<[string], string>("SELECT lower(login) FROM access JOIN repo ON id = repo_id WHERE name = ? AND can_write")
    .pluck()
    .all(repo);
  const writers = new Set(logins);
  return (login) => login !== null && writers.has(login.toLowerCase());
}

/** When GitHub was last asked about each person, by login in lower case. */
export function accessCheckedAt(store: Store, repo: SyncedRepo): Map<string, string> {
  const rows = store.prepare("SELECT lower(login), checked_at FROM access WHERE repo_id = ?").raw().all(repo.id);
  return new Map(rows as [string, string][]);
}

/** The people who join the conversation on the most pulls of others. */
export function frequentCommenters(store: Store, repo: SyncedRepo, limit: number): string[] {
  return store
    .prepare<[number, number], string>(
      `SELECT c.author FROM comment c JOIN pull p ON p.repo_id = c.repo_id AND p.number = c.pull
       WHERE c.repo_id = ? AND kind = 'conversation' AND NOT is_bot AND c.author <> coalesce(p.author, '')
       GROUP BY c.author ORDER BY count(DISTINCT c.pull) DESC, c.author LIMIT ?`,
    )
    .pluck()
    .all(repo.id, limit);
}
