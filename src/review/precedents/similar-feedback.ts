import type { Store } from "../../store/open-store.js";
import { type PastThread, threadFinder } from "../../store/precedents.js";
import { lineUsing, objectionsOf } from "./find-objection.js";
import { sameLine } from "./find-same-line.js";
import { gatherThreads } from "./gather-threads.js";
import { codeLines, extensionOf, type ReadPlace } from "./read-code.js";
import { threadScorer } from "./score-threads.js";
import type { CodePlace, Precedent, PrecedentSearch } from "./types.js";

/** How far down the ranking the same line is looked for. */
const SHORTLIST = 5;

/**
 * For each place, the closest threads that reviewers opened: the close ones, then the rest by similarity.
 * Pass all of a change's places in one call, which reads the store once.
 */
export function similarFeedback(
  store: Store,
  places: readonly CodePlace[],
  { limit = 3, ...scope }: PrecedentSearch = {},
): Precedent[][] {
  const read = places.map(({ path, code }) => ({ path, lines: codeLines(code) }));
  const threads = gatherThreads(threadFinder(store, scope), read);
  const score = threadScorer(threads);
  const candidates = threads.map((thread, at) => ({ thread, at, objections: objectionsOf(thread) }));

  return read.map((place) => {
    const scores = score(place);
    const cutOff = scores.toSorted().at(-Math.max(limit, SHORTLIST)) ?? 0;
    return candidates
      .filter(({ at, objections }) => (scores[at] ?? 0) >= cutOff || objections.length > 0)
      .map((candidate) => ({ ...candidate, similarity: scores[candidate.at] ?? 0 }))
      .filter(({ similarity }) => similarity > 0)
      .sort((a, b) => b.similarity - a.similarity)
      .map(({ thread, objections, similarity }, rank) => {
        const codeLine = lineAtIssue(place, thread, objections, rank < SHORTLIST);
        return { ...thread, similarity, close: codeLine !== undefined, codeLine };
      })
      .sort((a, b) => Number(b.close) - Number(a.close))
      .slice(0, limit);
  });
}

/**
 * Similar code seldom has the same fault, whatever its score. So a thread is close only where the change, in the same
 * language, uses a name that the reviewer objected to or adds the commented line again.
 */
function lineAtIssue(place: ReadPlace, thread: PastThread, objections: string[], shortlisted: boolean) {
  if (extensionOf(place.path) !== extensionOf(thread.path)) return undefined;
  const objected = objections.map((name) => lineUsing(name, place.lines)).find((line) => line !== undefined);
  return objected ?? (shortlisted ? sameLine(thread, place.lines) : undefined);
}
