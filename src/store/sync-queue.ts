import type { Store } from "./open-store.js";
import type { SyncedRepo } from "./sync-state.js";

/** What a listing says of a pull: enough to size a batch, and to tell whether the pull has changed. */
export interface ListedPull {
  number: number;
  nodeId: string;
  updatedAt: string;
  threads: number;
  reviews: number;
  comments: number;
}

export type PullStatus = "queued" | "stored" | "failed" | "stale";

export interface FailedPull {
  pull: number;
  error: string;
}

const LISTED = "number, node_id AS nodeId, updated_at AS updatedAt, threads, reviews, comments";

/** Queues those that are new or have changed, and returns their number. */
export function queueChanged(store: Store, repo: SyncedRepo, pulls: ListedPull[]): number {
  const upsert = store.prepare(
    `INSERT INTO sync_pull (repo_id, number, node_id, updated_at, threads, reviews, comments, status)
     VALUES (@repoId, @number, @nodeId, @updatedAt, @threads, @reviews, @comments, 'queued')
     ON CONFLICT DO UPDATE
     SET (node_id, updated_at, threads, reviews, comments, status)
       = (@nodeId, @updatedAt, @threads, @reviews, @comments, 'queued')
     WHERE (updated_at, threads, reviews, comments) <> (@updatedAt, @threads, @reviews, @comments)`,
  );
  return pulls.reduce((queued, pull) => queued + upsert.run({ ...pull, repoId: repo.id }).changes, 0);
}

/** The newest first. */
export function pullsWithStatus(store: Store, repo: SyncedRepo, status: PullStatus, limit = -1): ListedPull[] {
  return store
    .prepare(`SELECT ${LISTED} FROM sync_pull WHERE repo_id = ? AND status = ? ORDER BY number DESC LIMIT ?`)
    .all(repo.id, status, limit) as ListedPull[];
}

export function countWithStatus(store: Store, repo: Pick<SyncedRepo, "id">, status: PullStatus): number {
  return store
    .prepare("SELECT count(*) FROM sync_pull WHERE repo_id = ? AND status = ?")
    .pluck()
    .get(repo.id, status) as number;
}

export function failedPulls(store: Store, repo: Pick<SyncedRepo, "id">): FailedPull[] {
  return store
    .prepare("SELECT number AS pull, error FROM sync_pull WHERE repo_id = ? AND status = 'failed' ORDER BY number")
    .all(repo.id) as FailedPull[];
}

export function markPull(
  store: Store,
  repo: SyncedRepo,
  number: number,
  mark: { status: PullStatus; threadStates?: string; error?: string },
): void {
  store
    .prepare("UPDATE sync_pull SET status = ?, thread_states = ?, error = ? WHERE repo_id = ? AND number = ?")
    .run(mark.status, mark.threadStates ?? null, mark.error ?? null, repo.id, number);
}

export function markStale(store: Store, repo: SyncedRepo, since: string): void {
  store
    .prepare("UPDATE sync_pull SET status = 'stale' WHERE repo_id = ? AND status = 'stored' AND updated_at >= ?")
    .run(repo.id, since);
}

/** The stored pulls that have threads and were updated since then, with the digest of their threads' states. */
export function pullsToRecheck(store: Store, repo: SyncedRepo, since: string) {
  return store
    .prepare(
      `SELECT ${LISTED}, thread_states AS threadStates FROM sync_pull
       WHERE repo_id = ? AND status = 'stored' AND threads > 0 AND updated_at >= ? ORDER BY number DESC`,
    )
    .all(repo.id, since) as (ListedPull & { threadStates: string })[];
}
