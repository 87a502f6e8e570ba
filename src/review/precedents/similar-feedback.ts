import { extensionOf } from "../../paths/file-kind.js";
import type { Store } from "../../store/open-store.js";
import { type PastThread, threadFinder } from "../../store/precedents.js";
import { wordsOf } from "../../text/words.js";
import { lineUsing, objectionsOf } from "./find-objection.js";
import { type SameLine, sameLineFinder } from "./find-same-line.js";
import { gatherThreads } from "./gather-threads.js";
import { codeLines, type ReadPlace } from "./read-lines.js";
import { threadScorer } from "./score-threads.js";
import type { CodePlace, Precedent, PrecedentSearch } from "./types.js";

/** How far down the ranking the same line is looked for. */
const SHORTLIST = 5;

interface Place extends ReadPlace {
  words: Set<string>;
}

interface Candidate {
  thread: PastThread;
  objections: string[];
  sameLine: SameLine | undefined;
}

/**
 * For each place, the closest threads that reviewers opened: the close ones, then the rest by similarity.
 * Pass all of a change's places in one call, which reads the store once.
 */
export function similarFeedback(
  store: Store,
  places: readonly CodePlace[],
  { limit = 3, closeOnly = false, ...scope }: PrecedentSearch = {},
): Precedent[][] {
  const read = places.map(({ path, code }): Place => {
    const lines = codeLines(code);
    return { path, lines, words: new Set(wordsOf(lines.map(({ text }) => text).join("\n"))) };
  });
  const threads = gatherThreads(threadFinder(store, scope), read);
  const candidates = threads.map((thread) => ({
    thread,
    objections: objectionsOf(thread),
    sameLine: sameLineFinder(thread),
  }));
  let score: ReturnType<typeof threadScorer> | undefined;

  return read.map((place) => {
    // Few places have a close thread, and ranking is most of the work.
    if (closeOnly && candidates.every((each) => lineAtIssue(place, each, true) === undefined)) return [];
    score ??= threadScorer(threads);
    return rank(place, candidates, score(place), limit).filter(({ close }) => close || !closeOnly);
  });
}

function rank(place: Place, candidates: Candidate[], scores: Float64Array, limit: number): Precedent[] {
  const cutOff = scores.toSorted().at(-Math.max(limit, SHORTLIST)) ?? 0;
  return candidates
    .map((candidate, at) => ({ candidate, similarity: scores[at] ?? 0 }))
    .filter(({ candidate, similarity }) => similarity > 0 && (similarity >= cutOff || candidate.objections.length > 0))
    .sort((a, b) => b.similarity - a.similarity)
    .map(({ candidate, similarity }, position) => {
      const codeLine = lineAtIssue(place, candidate, position < SHORTLIST);
      return { ...candidate.thread, similarity, close: codeLine !== undefined, codeLine };
    })
    .sort((a, b) => Number(b.close) - Number(a.close))
    .slice(0, limit);
}

/**
 * Similar code seldom has the same fault, whatever its score. So a thread is close only where the change, in the same
 * language, uses a name that the reviewer objected to or adds the commented line again.
 */
function lineAtIssue({ path, lines, words }: Place, { thread, objections, sameLine }: Candidate, shortlisted: boolean) {
  if ((!sameLine && objections.length === 0) || extensionOf(path) !== extensionOf(thread.path)) return undefined;
  const objected = objections.map((name) => lineUsing(name, lines)).find((line) => line !== undefined);
  return objected ?? (shortlisted ? sameLine?.(lines, words) : undefined);
}
