import { deletePull, replacePulls } from "../../store/sync-history.js";
import { type ListedPull, markPull, pullsWithStatus } from "../../store/sync-queue.js";
import { atomically } from "../../store/sync-state.js";
import { saveAccess } from "../../store/write-access.js";
import { Overloaded } from "../client/reply.js";
import {
  type ArrivedPages,
  type FirstPages,
  hasMorePages,
  isSound,
  type PullResult,
  readAlone,
  readFirstPages,
  readToEnd,
} from "./read-pulls.js";
import { type RepoRun, serverNow, showProgress } from "./repo-run.js";

/** With 60 parents in a query, GitHub has been seen to cut lists short without a word; with 40 it has not. */
export const MAX_BATCH = 40;
/** Pulls are sorted into batches this many at a time: enough to put like with like, and the newest still come first. */
export const WINDOW = 400;
/** A batch pays for its largest pull's threads once for each pull. */
const MAX_THREAD_SLOTS = 400;
/** The comments that a batch may hold, on average a pull, to stay within GitHub's 10 s. */
const COMMENTS_PER_PULL = 30;
/** A pull that failed before starts with small pages, since every timeout costs points. */
const RETRY_PAGE = 8;
/** After this many pulls in a row, the fault is GitHub's and not theirs. */
export const MAX_TIMEOUTS = 3;

/** Reads and stores every pull that has the status. Each batch is committed before the next is asked for. */
export async function drainQueue(run: RepoRun, status: "queued" | "stale" = "queued"): Promise<void> {
  for (;;) {
    let waiting = pullsWithStatus(run.store, run.repo, status, WINDOW).sort((a, b) => a.threads - b.threads);
    if (waiting.length === 0) return;
    run.readingSince ??= run.github.clock.now();
    while (waiting.length > 0) {
      const batch = nextBatch(waiting, run.batchSize.current);
      if (await readBatch(run, batch)) waiting = waiting.slice(batch.length);
    }
  }
}

/** Gives the pulls that failed in earlier runs another try. */
export async function retryFailed(run: RepoRun): Promise<void> {
  for (const pull of pullsWithStatus(run.store, run.repo, "failed")) {
    if (!run.tried.has(pull.number)) save(run, [await readAlone(run.github, run.repo.name, pull, RETRY_PAGE)]);
  }
}

/** `waiting` is sorted by threads, so the last pull of a batch is its largest. */
function nextBatch(waiting: ListedPull[], size: number): ListedPull[] {
  let comments = 0;
  const end = waiting.findIndex((pull, index) => {
    comments += 2 * pull.threads + pull.reviews + pull.comments;
    return index >= size || (index + 1) * pull.threads > MAX_THREAD_SLOTS || comments > size * COMMENTS_PER_PULL;
  });
  return end === -1 ? waiting : waiting.slice(0, Math.max(1, end));
}

/** False when the batch was too much for GitHub, and must be asked for again in smaller ones. */
async function readBatch(run: RepoRun, batch: ListedPull[]): Promise<boolean> {
  const { github, repo, batchSize } = run;
  const [only] = batch;
  if (only && batch.length === 1) await settle(run, only, await readAlone(github, repo.name, only));
  else {
    const replies = await readFirstPages(github, batch).catch((error) => {
      if (!(error instanceof Overloaded)) throw error;
    });
    if (!replies) {
      batchSize.halve(batch.length);
      return false;
    }
    await saveReplies(run, replies);
  }
  batchSize.succeeded();
  return true;
}

/** The pulls that came whole are committed first, together; those that need more requests, one by one. */
async function saveReplies(run: RepoRun, replies: FirstPages[]): Promise<void> {
  const finish = (first: ArrivedPages) => readToEnd(run.github, run.repo.name, first);
  const whole = replies.filter(isSound).filter(({ node }) => !hasMorePages(node));
  save(run, await Promise.all(whole.map(finish)));
  for (const first of replies) {
    const { listed } = first;
    if (!isSound(first)) await settle(run, listed);
    else if (hasMorePages(first.node)) await settle(run, listed, await finish(first));
  }
}

/** Saves a first attempt if it can be believed. An error, or a pull's absence, must be seen a second time. */
async function settle(run: RepoRun, pull: ListedPull, attempt?: PullResult): Promise<void> {
  const believed = attempt && !attempt.gone && (!attempt.error || attempt.timedOut);
  const outcome = believed ? attempt : await readAlone(run.github, run.repo.name, pull);
  save(run, [outcome]);
  if (!outcome.gone && outcome.timedOut && ++run.timeouts >= MAX_TIMEOUTS) {
    throw new Overloaded(`${run.timeouts} pulls in a row: ${outcome.error}`);
  }
}

function save(run: RepoRun, outcomes: PullResult[]): void {
  const { store, repo } = run;
  const readings = outcomes.flatMap((outcome) => (!outcome.gone && outcome.reading) || []);
  atomically(store, () => {
    replacePulls(store, repo, readings);
    saveAccess(store, repo, new Map(readings.flatMap(({ access }) => [...access])), serverNow(run));
    for (const outcome of outcomes) {
      if (outcome.gone) deletePull(store, repo, outcome.number);
      else {
        const { number, reading, error } = outcome;
        markPull(store, repo, number, {
          status: error ? "failed" : "stored",
          threadStates: reading?.threadStates,
          error,
        });
      }
    }
  });
  for (const { number, gone } of outcomes) {
    run.tried.add(number);
    if (gone) run.removed.push(number);
  }
  for (const { pull } of readings) run.fetched.add(pull.number);
  if (readings.length > 0) run.timeouts = 0;
  showProgress(run);
}
