import { timestamp } from "../../config/parse-date.js";
import type { Store } from "../../store/open-store.js";
import { countWithStatus } from "../../store/sync-queue.js";
import type { SyncedRepo } from "../../store/sync-state.js";
import { plural } from "../../terminal/output.js";
import type { Progress } from "../../terminal/progress.js";
import { describeDuration } from "../client/clock.js";
import type { GitHub } from "../client/open-github.js";
import type { BatchSize } from "../client/retry.js";

/** One run's work on one repository. */
export interface RepoRun {
  store: Store;
  github: GitHub;
  progress: Progress;
  repo: SyncedRepo;
  /** How many pulls to read in one request. */
  batchSize: BatchSize;
  /** The pulls that this run has read or given up on. */
  tried: Set<number>;
  fetched: Set<number>;
  removed: number[];
  /** Pulls in a row that timed out even alone. */
  timeouts: number;
  /** An estimate of the pulls that the listing has yet to find. */
  unlisted: number;
  /** When the first pull was asked for. */
  readingSince?: number;
}

export function serverNow({ github }: RepoRun): string {
  return timestamp(github.transport.serverTime());
}

export function ownerAndName(repo: string): { owner?: string; name?: string } {
  const [owner, name] = repo.split("/");
  return { owner, name };
}

export function showProgress({ store, github, progress, repo, tried, unlisted, readingSince }: RepoRun): void {
  const left = unlisted + countWithStatus(store, repo, "queued") + countWithStatus(store, repo, "stale");
  const { remaining } = github.transport;
  const msEach = readingSince !== undefined && tried.size > 0 && (github.clock.now() - readingSince) / tried.size;
  const parts = [
    `${tried.size.toLocaleString("en-US")} of ${plural(tried.size + left, "pull")}`,
    remaining !== null && `${plural(remaining, "point")} left`,
    msEach !== false && `${describeDuration(msEach * left)} to go`,
  ];
  progress.update(`${repo.name}: ${parts.filter(Boolean).join(", ")}`);
}
