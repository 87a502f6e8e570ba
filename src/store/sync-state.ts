import { InputError } from "../errors.js";
import type { Store } from "./open-store.js";

/** As a start of time, it sorts before every timestamp. */
export const ALL_TIME = "";

export interface SyncedRepo {
  id: number;
  name: string;
  nodeId: string;
}

/** A listing of pulls that is under way. */
export interface SyncPass {
  /** It looks for the pulls that were updated since then. */
  since: string;
  startedAt: string;
  cursor: string | null;
  listed: number;
}

/** The columns of sync_repo, which schema/sync.ts explains. */
export interface SyncState {
  coveredSince: string | null;
  watermark: string | null;
  syncedAt: string | null;
  fullSince: string | null;
  backfill: SyncPass | null;
  catchUp: SyncPass | null;
}

/** Finds or makes the repository's row. `name` is GitHub's; history kept under a former name moves to it. */
export function registerRepo(store: Store, asked: string, name: string, nodeId: string): SyncedRepo {
  const known = store.prepare<[string], { id: number; nodeId: string | null }>(
    "SELECT id, node_id AS nodeId FROM repo LEFT JOIN sync_repo ON repo_id = id WHERE name = ?",
  );
  const byNode = store.prepare<[string], number>("SELECT repo_id FROM sync_repo WHERE node_id = ?").pluck();
  const register = store.transaction(() => {
    const [current, former] = [known.get(name), known.get(asked)];
    if (current?.nodeId && current.nodeId !== nodeId) {
      throw new InputError(`The database holds another repository that was called ${name}. Use a new one, with --db.`);
    }
    const id =
      current?.id ??
      byNode.get(nodeId) ??
      (former?.nodeId === null
        ? former.id
        : Number(store.prepare("INSERT INTO repo (name) VALUES (?)").run(name).lastInsertRowid));
    store.prepare("UPDATE repo SET name = ? WHERE id = ?").run(name, id);
    store.prepare("INSERT OR IGNORE INTO sync_repo (repo_id, node_id) VALUES (?, ?)").run(id, nodeId);
    return { id, name, nodeId };
  });
  return register.immediate();
}

export function readSyncState(store: Store, repo: SyncedRepo): SyncState {
  const row = store
    .prepare(
      `SELECT covered_since AS coveredSince, watermark, synced_at AS syncedAt, full_since AS fullSince, backfill,
         catch_up AS catchUp
       FROM sync_repo WHERE repo_id = ?`,
    )
    .get(repo.id) as Record<keyof SyncState, string | null>;
  return { ...row, backfill: JSON.parse(row.backfill ?? "null"), catchUp: JSON.parse(row.catchUp ?? "null") };
}

export function updateSyncState(store: Store, repo: SyncedRepo, changes: Partial<SyncState>): void {
  const state = { ...readSyncState(store, repo), ...changes };
  const json = (pass: SyncPass | null) => pass && JSON.stringify(pass);
  store
    .prepare(
      `UPDATE sync_repo SET covered_since = @coveredSince, watermark = @watermark, synced_at = @syncedAt,
         full_since = @fullSince, backfill = @backfill, catch_up = @catchUp
       WHERE repo_id = @id`,
    )
    .run({ ...state, id: repo.id, backfill: json(state.backfill), catchUp: json(state.catchUp) });
}

export function searchWatermark(store: Store, repo: SyncedRepo, search: string): string | undefined {
  return store
    .prepare<[number, string], string>("SELECT watermark FROM sync_search WHERE repo_id = ? AND search = ?")
    .pluck()
    .get(repo.id, search);
}

export function recordSearch(store: Store, repo: SyncedRepo, search: string, watermark: string): void {
  store.prepare("INSERT OR REPLACE INTO sync_search VALUES (?, ?, ?)").run(repo.id, search, watermark);
}

/** All of `write` or none of it. Taking the write lock first makes it wait its turn behind another writer. */
export function atomically<T>(store: Store, write: () => T): T {
  return store.transaction(write).immediate();
}
