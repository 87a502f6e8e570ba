import { z } from "zod";
import { timestamp } from "../../config/parse-date.js";
import {
  listCommandComments,
  listMarkedThreads,
  saveCommitted,
  saveSignals,
  suggestionsToTrace,
  type ThreadSignals,
  threadsToRead,
} from "../../store/answered-findings.js";
import { atomically } from "../../store/sync-state.js";
import { accessCheckedAt, frequentCommenters, saveAccess } from "../../store/write-access.js";
import { splitFences } from "../../text/sanitise/split-code.js";
import { DAY_MS } from "../../time.js";
import { askGraphql } from "../client/ask-graphql.js";
import type { GitHub } from "../client/open-github.js";
import { expectShape, Overloaded } from "../client/reply.js";
import { BatchSize, retryInSmallerBatches } from "../client/retry.js";
import { fetchAccess } from "../pull/fetch-access.js";
import { MAX_TIMEOUTS } from "./drain-queue.js";
import { filesQuery, THREAD_SIGNALS } from "./queries.js";
import { MAX_PAGE } from "./read-pulls.js";
import { itemsOf, nextCursor, threadSignalsReply } from "./replies.js";
import { ownerAndName, type RepoRun, serverNow } from "./repo-run.js";

const FILES_AT_ONCE = 40;
/** Each costs a request. Whoever has submitted a review costs none, since the review says it. */
const MAX_COMMENTERS = 200;
const MAX_ANSWERERS = 200;
const ACCESS_LASTS_MS = DAY_MS;

/** Reads what became of the findings on the pulls, and whose word on them counts. */
export async function readAnswers(run: RepoRun, recentSince: string | null): Promise<void> {
  const { store, repo, github } = run;
  // A reaction does not count as an update of its pull.
  await inBatches(run, threadsToRead(store, repo, recentSince), MAX_PAGE, async (threads) => {
    const nodeIds = threads.map(({ nodeId }) => nodeId);
    const signals = await fetchSignals(github, nodeIds);
    atomically(store, () => {
      for (const [index, { threadId }] of threads.entries()) {
        if (signals[index]) saveSignals(store, repo, threadId, signals[index]);
      }
    });
  });
  await traceSuggestions(run);
  await checkAccess(run);
}

/** A finding that GitHub fails on even alone is left for the next run, and does not stop the rest. */
async function inBatches<T>({ github, repo }: RepoRun, items: T[], most: number, read: (batch: T[]) => Promise<void>) {
  const size = new BatchSize(most);
  let failures = 0;
  while (items.length > 0) {
    try {
      await retryInSmallerBatches(github.clock, size, async (count) => {
        await read(items.slice(0, count));
        items.splice(0, count);
      });
      failures = 0;
    } catch (error) {
      if (!(error instanceof Overloaded) || ++failures >= MAX_TIMEOUTS) throw error;
      github.note(`warning: the answers to a finding in ${repo.name} could not be read (${error.symptom}).`);
      items.shift();
    }
  }
}

/** For up to a hundred threads. One that GitHub does not return has no signals. */
export async function fetchSignals(github: GitHub, nodeIds: string[]): Promise<(ThreadSignals | undefined)[]> {
  const ask = async (ids: string[], after: string | null) => {
    const { data } = await askGraphql(github, THREAD_SIGNALS, { ids, after });
    return expectShape(threadSignalsReply, data).nodes.map(
      (node) => node && { resolvedBy: node.resolvedBy?.login ?? null, page: itemsOf(node.comments)[0]?.reactions },
    );
  };
  const threads = await ask(nodeIds, null);
  const signals: (ThreadSignals | undefined)[] = [];
  for (const [index, nodeId] of nodeIds.entries()) {
    const thread = threads[index];
    let page = thread?.page;
    const reactions = itemsOf(page);
    while (page && nextCursor(page)) {
      page = (await ask([nodeId], nextCursor(page)))[0]?.page;
      reactions.push(...itemsOf(page));
    }
    const who = (wanted: string) =>
      reactions.flatMap(({ content, user }) => (content === wanted && user?.login ? user.login : []));
    signals.push(
      thread
        ? { resolvedBy: thread.resolvedBy, thumbsUp: who("THUMBS_UP"), thumbsDown: who("THUMBS_DOWN") }
        : undefined,
    );
  }
  return signals;
}

const filesReply = z.object({
  repository: z.record(z.string(), z.object({ text: z.string().nullish() }).nullable()),
});

/** GitHub does not say that a suggestion was committed, so the merged pull's file is searched for it. */
function traceSuggestions(run: RepoRun): Promise<void> {
  const { store, repo, github } = run;
  return inBatches(run, suggestionsToTrace(store, repo), FILES_AT_ONCE, async (batch) => {
    const places = Object.fromEntries(
      batch.map(({ pull, path }, index) => [`f${index}`, `refs/pull/${pull}/head:${path}`]),
    );
    const { data } = await askGraphql(github, filesQuery(Object.keys(places)), {
      ...ownerAndName(repo.name),
      ...places,
    });
    const files = expectShape(filesReply, data).repository;
    atomically(store, () => {
      for (const [index, { threadId, body }] of batch.entries()) {
        const code = splitFences(body).find(({ language }) => language === "suggestion")?.text;
        const file = `\n${files[`f${index}`]?.text?.replaceAll("\r\n", "\n") ?? ""}\n`;
        saveCommitted(store, repo, threadId, Boolean(code) && file.includes(`\n${code}\n`));
      }
    });
  });
}

/** Asks about each person once, and again when they have answered on a pull that this run read. */
async function checkAccess(run: RepoRun): Promise<void> {
  const { store, repo, github } = run;
  const checkedAt = accessCheckedAt(store, repo);
  const stale = timestamp(github.transport.serverTime() - ACCESS_LASTS_MS);
  const isDue = (login: string, pull = 0) => {
    const checked = checkedAt.get(login.toLowerCase());
    return checked === undefined || (checked < stale && run.fetched.has(pull));
  };
  const answerers = new Set(answerersOf(run).flatMap(({ login, pull }) => (isDue(login, pull) ? login : [])));
  const commenters = frequentCommenters(store, repo, MAX_COMMENTERS).filter((login) => isDue(login));
  for (const login of new Set([...[...answerers].slice(0, MAX_ANSWERERS), ...commenters])) {
    const canWrite = await fetchAccess(github, repo.name, login);
    if (canWrite === undefined) {
      if (answerers.size > 0) {
        github.note(
          `warning: GitHub does not tell this login who may write to ${repo.name}, so only the answers of people who have reviewed there count.`,
        );
      }
      return;
    }
    saveAccess(store, repo, new Map([[login, canWrite]]), serverNow(run));
  }
}

/** Everybody who has given a command, or posted or answered a finding: the newest first. */
function answerersOf({ store, repo }: RepoRun): { login: string; pull: number }[] {
  const commands = listCommandComments(store, repo.name).map((post) => ({
    pull: post.pull,
    posts: [post],
    others: [],
  }));
  const threads = listMarkedThreads(store, repo.name).map((thread) => ({
    pull: thread.pull,
    posts: [thread, ...thread.replies],
    others: [thread.resolvedBy, ...thread.thumbsUp, ...thread.thumbsDown],
  }));
  return [...threads, ...commands].toReversed().flatMap(({ pull, posts, others }) => {
    const logins = [...posts.map(({ author, isApp }) => (isApp ? null : author)), ...others];
    return logins.flatMap((login) => (login ? { login, pull } : []));
  });
}
