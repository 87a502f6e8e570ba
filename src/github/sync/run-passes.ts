import { timestamp } from "../../config/parse-date.js";
import { countWithStatus, markStale, queueChanged } from "../../store/sync-queue.js";
import {
  ALL_TIME,
  atomically,
  readSyncState,
  type SyncPass,
  type SyncState,
  updateSyncState,
} from "../../store/sync-state.js";
import { CursorRejected } from "../client/ask-graphql.js";
import { BatchSize } from "../client/retry.js";
import { drainQueue, WINDOW } from "./drain-queue.js";
import { allPulls } from "./list-pulls.js";
import { MAX_PAGE } from "./read-pulls.js";
import { itemsOf, type ListedNode, nextCursor } from "./replies.js";
import { type RepoRun, serverNow, showProgress } from "./repo-run.js";

/** GitHub's lists lag a little behind its clock. */
const OVERLAP_MS = 5 * 60_000;

/** Makes every pull that was updated since then due again, unless that has been done and not yet carried out. */
export function startFull(run: RepoRun, since: string): void {
  const { store, repo } = run;
  if (readSyncState(store, repo).fullSince === since) return;
  atomically(store, () => {
    markStale(store, repo, since);
    updateSyncState(store, repo, { fullSince: since, backfill: newPass(run, since) });
  });
}

export function covers({ coveredSince }: SyncState, since: string): boolean {
  return coveredSince !== null && coveredSince <= since;
}

/** Fetches the pulls that were updated since then, as far as earlier runs have not. */
export async function backfill(run: RepoRun, since: string): Promise<void> {
  const state = readSyncState(run.store, run.repo);
  const unfinished = state.backfill && state.backfill.since >= since ? state.backfill : undefined;
  const pass = covers(state, since) || unfinished?.since === since ? unfinished : newPass(run, since);
  if (pass) {
    const coveredSince = covers(state, pass.since) ? state.coveredSince : pass.since;
    await list(run, "backfill", pass, pass.since, { coveredSince, watermark: state.watermark ?? pass.startedAt });
  }
  await drainQueue(run);
  await drainQueue(run, "stale");
}

/**
 * Fetches what has changed since the last listing began. A pull that changes meanwhile jumps to the part of the list
 * that has been passed, so a listing that found work is followed by one more; the next run finds any later change.
 */
export async function catchUp(run: RepoRun): Promise<void> {
  for (let round = 0; round < 2; round++) {
    const { watermark, coveredSince, catchUp: unfinished } = readSyncState(run.store, run.repo);
    if (watermark === null) return;
    const pass = unfinished ?? newPass(run, timestamp(Date.parse(watermark) - OVERLAP_MS));
    const queued = await list(run, "catchUp", pass, coveredSince ?? ALL_TIME, { watermark: pass.startedAt });
    await drainQueue(run);
    if (queued === 0 && !unfinished) return;
  }
}

function newPass(run: RepoRun, since: string): SyncPass {
  return { since, startedAt: serverNow(run), cursor: null, listed: 0 };
}

/**
 * Queues the changed pulls among those updated since `wanted`, and returns their number. A page's pulls and its cursor
 * commit together, and `achieved` commits with the last page.
 */
async function list(
  run: RepoRun,
  slot: "backfill" | "catchUp",
  start: SyncPass,
  wanted: string,
  achieved: Partial<SyncState>,
): Promise<number> {
  const { store, repo } = run;
  // The order of creation does not shift under a long listing, but it cannot tell where recent activity ends.
  const listing = allPulls(run, start.since === ALL_TIME ? "CREATED_AT" : "UPDATED_AT");
  const size = new BatchSize(MAX_PAGE);
  let [pass, queued, restarted] = [start, 0, false];
  for (;;) {
    const page = await listing(pass.cursor, size).catch((error) => {
      if (!(error instanceof CursorRejected) || restarted) throw error;
    });
    if (!page) {
      [pass, restarted] = [{ ...pass, cursor: null, listed: 0 }, true];
      continue;
    }
    const pulls = itemsOf(page);
    pass = { ...pass, cursor: nextCursor(page), listed: pass.listed + pulls.length };
    const done = atomically(store, () => {
      const changed = queueChanged(
        store,
        repo,
        pulls.filter(({ updatedAt }) => updatedAt >= wanted),
      );
      queued += changed;
      const past = changed === 0 && pulls.length > 0 && pulls.every(({ updatedAt }) => updatedAt < pass.since);
      const last = past || pass.cursor === null;
      updateSyncState(store, repo, last ? { ...achieved, [slot]: null } : { [slot]: pass });
      return last;
    });
    run.unlisted =
      done || countWithStatus(store, repo, "stale") > 0
        ? 0
        : estimateUnlisted(pass, page.totalCount ?? 0, pulls.at(-1));
    showProgress(run);
    if (done) return queued;
    if (countWithStatus(store, repo, "queued") >= WINDOW) await drainQueue(run);
  }
}

/** For a stretch of time, supposes that the rest of it was as busy as the part that has been listed. */
function estimateUnlisted(
  { since, startedAt, listed }: SyncPass,
  total: number,
  oldest: ListedNode | undefined,
): number {
  const rest = Math.max(0, total - listed);
  if (since === ALL_TIME || !oldest) return rest;
  const reached = Date.parse(oldest.updatedAt);
  const ratio = (reached - Date.parse(since)) / Math.max(1, Date.parse(startedAt) - reached);
  return Math.min(rest, Math.max(0, Math.round(listed * ratio)));
}
