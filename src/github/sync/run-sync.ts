import type { SyncSettings } from "../../config/sync-settings.js";
import { IncompleteError, InputError } from "../../errors.js";
import type { Store } from "../../store/open-store.js";
import { type Freshness, freshness } from "../../store/sync-freshness.js";
import { trySyncLock } from "../../store/sync-lock.js";
import { registerRepo, type SyncedRepo, updateSyncState } from "../../store/sync-state.js";
import { startProgress } from "../../terminal/progress.js";
import { askGraphql, notAllowed } from "../client/ask-graphql.js";
import type { GitHub } from "../client/open-github.js";
import { expectShape, failureIn, Overloaded } from "../client/reply.js";
import { BatchSize, retryWithBackoff } from "../client/retry.js";
import { MAX_BATCH, retryFailed } from "./drain-queue.js";
import { REPOSITORY } from "./queries.js";
import { readAnswers } from "./read-answers.js";
import { recentSince, recheckThreads } from "./recheck-threads.js";
import { repositoryReply } from "./replies.js";
import { ownerAndName, type RepoRun, serverNow } from "./repo-run.js";

export interface RepoReport extends Freshness {
  /** How many pulls this run read. */
  fetched: number;
  /** The pulls that GitHub no longer has. */
  removed: number[];
}

export interface SyncReport {
  repos: RepoReport[];
  requests: number;
  points: number;
  /** Null on a server that sets no limit. */
  pointsLeft: number | null;
}

export interface SyncPlan {
  repos: readonly string[];
  settings: SyncSettings;
  /** Done for every repository before any is fetched. */
  prepare?(run: RepoRun): void;
  fetch(run: RepoRun): Promise<void>;
  /** Done for every repository once all are fetched. */
  conclude?(run: RepoRun): void;
}

const LOCK_POLL_MS = 500;
const FAILURES_SHOWN = 10;

/** What every kind of sync does around its own way of finding pulls. */
export async function runSync(store: Store, github: GitHub, plan: SyncPlan): Promise<SyncReport> {
  const unlock = await takeTurn(store, github);
  const progress = startProgress();
  try {
    // Every name is checked before the long work starts.
    const runs = new Map<number, RepoRun>();
    for (const name of plan.repos) {
      const repo = await resolveRepo(store, github, name);
      const tally = { tried: new Set<number>(), fetched: new Set<number>(), removed: [], timeouts: 0, unlisted: 0 };
      runs.set(repo.id, { store, github, progress, repo, batchSize: new BatchSize(MAX_BATCH), ...tally });
    }
    for (const run of runs.values()) plan.prepare?.(run);
    for (const run of runs.values()) {
      const syncedAt = serverNow(run);
      await plan.fetch(run);
      const since = recentSince(run, plan.settings.recheckDays);
      if (since) await recheckThreads(run, since);
      await retryFailed(run);
      await readAnswers(run, since);
      updateSyncState(store, run.repo, { syncedAt });
    }
    for (const run of runs.values()) plan.conclude?.(run);
    const repos = [...runs.values()].flatMap(report);
    return {
      repos,
      requests: github.transport.requests,
      points: github.points,
      pointsLeft: github.transport.remaining,
    };
  } finally {
    progress.stop();
    unlock();
  }
}

/** A second sync would spend the same points on the same pulls, so it waits and then finds little to do. */
async function takeTurn(store: Store, { wait, note, clock }: GitHub): Promise<() => void> {
  for (let tries = 0; ; tries++) {
    const unlock = trySyncLock(store);
    if (unlock) return unlock;
    if (!wait) throw new IncompleteError(`Another sync is writing to ${store.name}. Run the command again after it.`);
    if (tries === 0) note(`Another sync is writing to ${store.name}. Waiting until it ends.`);
    await clock.sleep(LOCK_POLL_MS);
  }
}

async function resolveRepo(store: Store, github: GitHub, asked: string): Promise<SyncedRepo> {
  const { id, nameWithOwner } = await retryWithBackoff(github.clock, async () => {
    const answer = await askGraphql(github, REPOSITORY, ownerAndName(asked));
    const { repository } = expectShape(repositoryReply, answer.data);
    if (repository) return repository;
    const { message, errors } = failureIn(answer);
    if (errors.some(({ type }) => type === "FORBIDDEN")) throw notAllowed(message);
    if (repository === undefined || errors.some(({ type }) => type !== "NOT_FOUND"))
      throw new Overloaded(message || "an empty reply");
    throw new InputError(
      `The repository ${asked} was not found on ${github.api.host}. Check the spelling, and that your login may read it.`,
    );
  });
  if (nameWithOwner.toLowerCase() !== asked.toLowerCase()) {
    github.note(`warning: ${asked} has been renamed to ${nameWithOwner}, and is stored as that. Use the new name.`);
  }
  return registerRepo(store, asked, nameWithOwner, id);
}

function report({ store, github, repo, fetched, removed }: RepoRun): RepoReport[] {
  const stored = freshness(store).filter((one) => one.repo === repo.name);
  const failed = stored.flatMap((one) => one.failed);
  const warnings = [
    ...removed.map((pull) => `${repo.name}#${pull} is no longer on GitHub, and is not stored.`),
    ...failed
      .slice(0, FAILURES_SHOWN)
      .map(({ pull, error }) => `${repo.name}#${pull} could not be read in full (${error}).`),
    ...(failed.length > FAILURES_SHOWN ? [`${failed.length - FAILURES_SHOWN} more of ${repo.name} failed.`] : []),
  ];
  for (const warning of warnings) github.note(`warning: ${warning}`);
  return stored.map((one) => ({ ...one, fetched: fetched.size, removed }));
}
