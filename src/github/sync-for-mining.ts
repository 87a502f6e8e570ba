import type { Category } from "../config/resolve-category.js";
import type { SyncSettings } from "../config/sync-settings.js";
import { IncompleteError, InputError } from "../errors.js";
import type { Period } from "../mining/select-pulls.js";
import type { Store } from "../store/open-store.js";
import { describeFreshness, freshness } from "../store/sync-freshness.js";
import { ALL_TIME, readSyncState } from "../store/sync-state.js";
import { plural } from "../terminal/output.js";
import { type Connection, type GitHub, openGitHub } from "./client/open-github.js";
import { drainQueue } from "./sync/drain-queue.js";
import { findAnswered, findCategory } from "./sync/find-category.js";
import { backfill, catchUp, covers } from "./sync/run-passes.js";
import { runSync } from "./sync/run-sync.js";

export interface MiningSyncRequest extends Connection, Period {
  repos: readonly string[];
  categories: readonly Category[];
  /** How many recent merged pulls to fetch, a category and repository. */
  pulls?: number;
  settings: SyncSettings;
  /** Makes a missing login an error even where there is history to mine. */
  needsLogin?: boolean;
  /** Asked once the recent pulls are stored: the date from which all of the repository's history is needed, if it is. */
  neededSince?(repo: string): string | undefined;
}

export interface MiningSync {
  /** The names that the repositories are stored under, which differ after a rename. */
  repos: string[];
  /** False when there was no login, and the store is as it was. */
  fetched: boolean;
}

/** Fetches what mining needs: the changes to a backfilled repository, or else just the categories' recent pulls. */
export async function syncForMining(store: Store, request: MiningSyncRequest, opened?: GitHub): Promise<MiningSync> {
  const github = opened ?? (await openGitHub(request));
  if (!github.loggedIn) {
    if (request.needsLogin) {
      throw new InputError(`There is no login for ${github.api.host}. ${github.loginAdvice}; or add --offline.`);
    }
    explainStored(store, github, request.repos);
    return { repos: [...request.repos], fetched: false };
  }

  const { settings, since = settings.since, until, pulls = settings.pulls } = request;
  const { repos } = await runSync(store, github, {
    ...request,
    async fetch(run) {
      await catchUp(run);
      if (!covers(readSyncState(store, run.repo), since ?? ALL_TIME)) {
        for (const category of request.categories) await findCategory(run, category, { since, until, pulls });
        if (!until) await findAnswered(run, pulls);
      }
      await drainQueue(run);
      const needed = request.neededSince?.(run.repo.name);
      if (needed) await backfill(run, needed);
    },
  }).catch((error) => {
    if (!(error instanceof IncompleteError) || storedOf(store, request.repos).length === 0) throw error;
    throw new IncompleteError(`${error.message} Or add --offline to use what is stored.`);
  });
  for (const { repo, fetched, pulls: stored, coverage } of repos) {
    const rest = coverage === "partial" ? " That is part of its history; precedent sync fetches the rest." : "";
    github.note(`${repo}: fetched ${plural(fetched, "pull")}, ${stored.toLocaleString("en-US")} stored.${rest}`);
  }
  return { repos: repos.map(({ repo }) => repo), fetched: true };
}

function storedOf(store: Store, repos: readonly string[]) {
  const wanted = new Set(repos.map((repo) => repo.toLowerCase()));
  return freshness(store).filter(({ repo, pulls }) => pulls > 0 && wanted.has(repo.toLowerCase()));
}

function explainStored(store: Store, { api, loginAdvice, note, clock }: GitHub, repos: readonly string[]): void {
  const stored = storedOf(store, repos);
  if (stored.length === 0) {
    throw new InputError(
      `Nothing of ${repos.join(" or ")} is stored, and there is no login for ${api.host}. ${loginAdvice}; or try it on an invented history with --sample.`,
    );
  }
  note(`There is no login for ${api.host}, so this uses what is stored. ${loginAdvice}, to fetch what is new.`);
  for (const one of stored) note(`${one.repo}: ${describeFreshness(one, clock.now())}.`);
}
