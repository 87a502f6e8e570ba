import { groupBy, sum, tally } from "../../collections.js";
import { tokensOf } from "../../llm/count-tokens.js";
import { YEAR_MS } from "../../time.js";
import { clusterTexts } from "../cluster-texts.js";
import { lineOf, type ReviewThread, type ThreadLine } from "./list-threads.js";

export interface ChosenThread extends ReviewThread {
  line: ThreadLine;
  tokens: number;
}

/** Review bodies and conversation ask for less than comments on lines do, but hold the criteria for approval. */
const DISCUSSION_SHARE = 0.25;

/** In years: how much newer a thread counts as, or how much older for each doubling of its like in that month. */
const TAKEN_UP = 0.5;
const PLAIN_REQUEST = 10;
const CROWDING = 0.25;

/** Loose, because a cluster only has to keep like threads in one batch. */
const SAME_BATCH = 0.15;

const NUMBER_TOKENS = 3;

/**
 * The threads that fit the budget, oldest first. A thread's priority depends on nothing later than its month, so as the
 * history grows new threads push old ones out, and an old one that was passed over is not paid for later.
 */
export function chooseThreads(threads: ReviewThread[], budget: number): ChosenThread[] {
  const oldestFirst = threads.toSorted((a, b) => timeOf(a) - timeOf(b));
  const ranked = byPriority(oldestFirst);
  const [onLines, discussion] = [ranked.filter(isInline), ranked.filter((thread) => !isInline(thread))];
  const spent = (shown: ChosenThread[]) => sum(shown.map(({ tokens }) => tokens));

  const inline = takeWithin(onLines, budget - spent(takeWithin(discussion, budget * DISCUSSION_SHARE)));
  return [...inline, ...takeWithin(discussion, budget - spent(inline))].sort((a, b) => timeOf(a) - timeOf(b));
}

/** Threads in like words stand together, at the file where most of them are. Discussion, which asks for less, comes last. */
export function likeTogether(threads: ChosenThread[]): ChosenThread[] {
  return [threads.filter(isInline), threads.filter((thread) => !isInline(thread))].flatMap(byWordsAndFile);
}

function isInline({ feedback }: ReviewThread): boolean {
  return feedback.comment.kind === "inline";
}

function byWordsAndFile(threads: ChosenThread[]): ChosenThread[] {
  const clusters = clusterTexts(
    threads.map(({ line: [, , said] }) => said),
    SAME_BATCH,
  ).map((cluster) => cluster.map((at) => threads[at] as ChosenThread));
  const byFile = groupBy(
    clusters,
    (cluster) => tally(cluster.flatMap(({ feedback }) => feedback.comment.path ?? []))[0]?.[0],
  );
  return [...byFile.keys()].sort().flatMap((file) => byFile.get(file)?.flat() ?? []);
}

function timeOf({ feedback }: ReviewThread): number {
  return Date.parse(feedback.comment.createdAt);
}

function byPriority(oldestFirst: ReviewThread[]): ReviewThread[] {
  const seen = new Map<string, number>();
  const doublings = (...like: unknown[]) => {
    const count = (seen.get(like.join()) ?? 0) + 1;
    seen.set(like.join(), count);
    return Math.log2(count);
  };
  return oldestFirst
    .map((thread) => {
      const { comment, outcome, doubtful } = thread.feedback;
      const month = comment.createdAt.slice(0, 7);
      const folder = comment.path?.split("/").slice(0, -1);
      const crowding = doublings(month, "by", comment.author) + doublings(month, "in", folder);
      const isRequest = isInline(thread) || !doubtful;
      const bonus = (outcome === "accepted" ? TAKEN_UP : 0) + (isRequest ? PLAIN_REQUEST : 0) - CROWDING * crowding;
      return { thread, priority: timeOf(thread) / YEAR_MS + bonus };
    })
    .sort((a, b) => b.priority - a.priority)
    .map(({ thread }) => thread);
}

function takeWithin(threads: ReviewThread[], budget: number): ChosenThread[] {
  const taken: ChosenThread[] = [];
  let left = budget;
  for (const thread of threads) {
    const line = lineOf(thread);
    const tokens = tokensOf(line) + NUMBER_TOKENS;
    left -= tokens;
    if (left < 0) break;
    taken.push({ ...thread, line, tokens });
  }
  return taken;
}
