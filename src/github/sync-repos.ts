import type { SyncSettings } from "../config/sync-settings.js";
import type { Store } from "../store/open-store.js";
import { ALL_TIME, readSyncState, updateSyncState } from "../store/sync-state.js";
import { type Connection, type GitHub, openGitHub, requireLogin } from "./client/open-github.js";
import { backfill, catchUp, startFull } from "./sync/run-passes.js";
import { runSync, type SyncReport } from "./sync/run-sync.js";

export interface SyncRequest extends Connection {
  repos: readonly string[];
  /** Only the pulls that were updated since then. */
  since?: string;
  /** Reads every pull again, for the edits and deletions that GitHub does not announce. */
  full?: boolean;
  settings: SyncSettings;
}

/** Brings the repositories' history up to date. After any interruption, the same request continues the work. */
export async function syncRepos(store: Store, request: SyncRequest, opened?: GitHub): Promise<SyncReport> {
  const github = opened ?? (await openGitHub(request));
  requireLogin(github);
  const since = request.since ?? request.settings.since ?? ALL_TIME;
  return runSync(store, github, {
    ...request,
    prepare(run) {
      if (request.full) startFull(run, since);
    },
    async fetch(run) {
      await backfill(run, since);
      await catchUp(run);
    },
    conclude({ repo }) {
      if (!readSyncState(store, repo).backfill) updateSyncState(store, repo, { fullSince: null });
    },
  });
}
