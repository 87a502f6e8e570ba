import { DAY_MS } from "../time.js";
import type { Store } from "./open-store.js";
import { countWithStatus, type FailedPull, failedPulls } from "./sync-queue.js";
import { ALL_TIME } from "./sync-state.js";

export interface Freshness {
  repo: string;
  pulls: number;
  /**
   * `full`: every pull. `since`: every pull updated since `since`. `partial`: those fetched for mining or by an
   * unfinished sync, or all but some that failed. `imported`: never synced.
   */
  coverage: "full" | "since" | "partial" | "imported";
  since: string | null;
  /** The start of the last sync that finished. */
  syncedAt: string | null;
  /** The time of the latest activity that is stored. */
  newest: string | null;
  /** Pulls that are listed and not yet read. */
  pending: number;
  failed: FailedPull[];
}

type Row = Pick<Freshness, "repo" | "pulls" | "syncedAt" | "newest"> & {
  id: number;
  nodeId: string | null;
  coveredSince: string | null;
};

/** How complete and how old each repository's history is. */
export function freshness(store: Store): Freshness[] {
  const rows = store
    .prepare(
      `SELECT id, name AS repo, node_id AS nodeId, covered_since AS coveredSince, synced_at AS syncedAt,
         (SELECT count(*) FROM pull WHERE repo_id = repo.id) AS pulls,
         coalesce((SELECT max(coalesce(updated_at, merged_at, created_at)) FROM pull WHERE repo_id = repo.id),
                  (SELECT max(created_at) FROM comment WHERE repo_id = repo.id)) AS newest
       FROM repo LEFT JOIN sync_repo ON repo_id = id ORDER BY name`,
    )
    .all() as Row[];
  return rows.map((row) => {
    const { repo, pulls, syncedAt, newest } = row;
    const [pending, failed] = [countWithStatus(store, row, "queued"), failedPulls(store, row)];
    const coverage = coverageOf(row, pending + failed.length);
    return {
      repo,
      pulls,
      coverage,
      since: coverage === "since" ? row.coveredSince : null,
      syncedAt,
      newest,
      pending,
      failed,
    };
  });
}

function coverageOf({ nodeId, coveredSince }: Row, missing: number): Freshness["coverage"] {
  if (nodeId === null) return "imported";
  if (coveredSince === null || missing > 0) return "partial";
  return coveredSince === ALL_TIME ? "full" : "since";
}

/** Such as "the whole history, synced 2026-03-01 (4 days ago)". */
export function describeFreshness(one: Freshness, now = Date.now()): string {
  const dated = (time: string) => {
    const days = Math.floor((now - Date.parse(time)) / DAY_MS);
    return `${time.slice(0, 10)} (${days < 1 ? "within a day" : days === 1 ? "1 day ago" : `${days} days ago`})`;
  };
  const extent = {
    full: "the whole history",
    since: `the history since ${one.since?.slice(0, 10)}`,
    partial: "part of the history",
    imported: "imported, never synced",
  };
  return [
    extent[one.coverage],
    one.syncedAt ? `synced ${dated(one.syncedAt)}` : one.newest && `newest activity ${dated(one.newest)}`,
    one.pending > 0 && `${one.pending} still to fetch`,
    one.failed.length > 0 && `${one.failed.length} failed`,
  ]
    .filter(Boolean)
    .join(", ");
}
