import { timestamp } from "../../config/parse-date.js";
import { markPull, pullsToRecheck } from "../../store/sync-queue.js";
import { readSyncState } from "../../store/sync-state.js";
import { DAY_MS } from "../../time.js";
import { askGraphql } from "../client/ask-graphql.js";
import { expectShape, Overloaded } from "../client/reply.js";
import { BatchSize, retryInSmallerBatches } from "../client/retry.js";
import { digestThreadStates } from "./convert-pull.js";
import { drainQueue } from "./drain-queue.js";
import { THREAD_STATES } from "./queries.js";
import { MAX_PAGE } from "./read-pulls.js";
import { itemsOf, nextCursor, threadStatesReply } from "./replies.js";
import { type RepoRun, serverNow } from "./repo-run.js";

/** Counted from the last run, so that a long gap between runs skips no pull. Null when no pull is to be checked. */
export function recentSince(run: RepoRun, days: number): string | null {
  const lastRun = readSyncState(run.store, run.repo).syncedAt ?? serverNow(run);
  return days === 0 ? null : timestamp(Date.parse(lastRun) - days * DAY_MS);
}

/**
 * Resolving a thread does not count as an update of its pull, and often happens after the merge. So the states alone
 * are read for recent pulls, at a point a hundred, and a pull whose states differ is read again.
 */
export async function recheckThreads(run: RepoRun, since: string): Promise<void> {
  const { store, repo, github } = run;
  const recent = pullsToRecheck(store, repo, since);
  const waiting = recent.filter(({ number }) => !run.tried.has(number));
  const size = new BatchSize(MAX_PAGE);
  while (waiting.length > 0) {
    const digests = await retryInSmallerBatches(github.clock, size, (count) =>
      readDigests(run, waiting.slice(0, count)),
    ).catch((error) => {
      if (!(error instanceof Overloaded)) throw error;
      // Left to the queue, which records a pull that always fails and knows an outage when it sees one.
      return undefined;
    });
    for (const [index, { number, threadStates }] of waiting.splice(0, digests?.length ?? 1).entries()) {
      if (digests?.[index] !== threadStates) markPull(store, repo, number, { status: "queued" });
    }
    if (!digests) await drainQueue(run);
  }
  await drainQueue(run);
}

async function readDigests({ github }: RepoRun, pulls: { nodeId: string }[]): Promise<string[]> {
  const ask = async (ids: string[], after: string | null) => {
    const { data } = await askGraphql(github, THREAD_STATES, { ids, after });
    return expectShape(threadStatesReply, data).nodes.map((node) => node?.reviewThreads);
  };
  const firstPages = await ask(
    pulls.map(({ nodeId }) => nodeId),
    null,
  );
  const digests: string[] = [];
  for (const [index, { nodeId }] of pulls.entries()) {
    let page = firstPages[index];
    const threads = itemsOf(page);
    while (page && nextCursor(page)) {
      [page] = await ask([nodeId], nextCursor(page));
      threads.push(...itemsOf(page));
    }
    digests.push(digestThreadStates(threads));
  }
  return digests;
}
