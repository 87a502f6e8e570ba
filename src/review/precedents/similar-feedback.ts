import { posix } from "node:path";
import { once } from "../../once.js";
import { extensionOf } from "../../paths/file-kind.js";
import type { Store } from "../../store/open-store.js";
import { type PastThread, type ThreadFinder, type ThreadScope, threadFinder } from "../../store/precedents.js";
import { compoundNames, wordsOf } from "../../text/words.js";
import { type SameLine, sameLineFinder } from "./find-same-line.js";
import { type CodeLine, codeLines, hunkEnd, proseOf, type ReadPlace } from "./read-lines.js";
import { threadScorer } from "./score-threads.js";

/** A place in a change: a hunk, or a stretch of a file. Either part may be empty. */
export interface CodePlace {
  path: string;
  /** Source text, or diff lines with their +, - and space marks. */
  code: string;
}

export interface PrecedentSearch extends ThreadScope {
  /** For each place; 3 when absent. */
  limit?: number;
  /** Leaves out the threads that are not close, which is much quicker. */
  closeOnly?: boolean;
}

export interface Precedent extends PastThread {
  /** From 0 to 1. */
  similarity: number;
  /** Close enough to put to the author as a question. */
  close: boolean;
  /** Of a close precedent: the line of the place's `code` that it is about, counted from 0. */
  codeLine?: number;
  /** The name that the reviewer objected to, where that is what makes it close. */
  objection?: string;
}

/** How far down the ranking the same line is looked for. */
const SHORTLIST = 5;

interface Place extends ReadPlace {
  words: Set<string>;
}

interface Candidate {
  thread: PastThread;
  objections: string[];
  /** Those that reviewers made on several pulls. */
  repeated: string[];
  sameLine: SameLine | undefined;
}

/** How many threads are compared with a change. This, and not the size of the store, sets the time taken. */
const BY_PATH = 200;
const BY_NAME = 120;

/** Index look-ups for one change. */
const MAX_PATHS = 60;
const MAX_NAMES = 80;

/** Thanks and praise, with nothing after them that could be a request. */
const PRAISE =
  /^\W{0,5}(thanks?|thx|lgtm|nice|great|good|cool|awesome|neat|love|done|fixed|ok(ay)?|sgtm|looks good)\b/i;
const REQUEST = /\?|\b(but|should|could|can|please|maybe|needs?|let's|instead|however)\b/i;

/** "Ditto" and "same here" mean nothing away from their pull. */
const POINTER =
  /^\W{0,5}(nit\W{1,3})?(ditto|same|likewise|(as|see) (above|below)|(and|also) here|here (too|as well))\b/i;

/** "Avoid `x`", "rather than x()", "we don't use `x`": the words before a name that a reviewer wants gone. */
const AGAINST =
  /\b(?:avoid(?: using| calling)?|(?:don'?t|do not|never|shouldn'?t|should not|let's not) (?:use|call)|stop using|(?:instead of|rather than)(?: using| calling)?) (?:the |an? )?(`?)([A-Za-z_][\w.]{2,60})(?:\(\))?\1(?![\w(])/gi;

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
  const objecting = threads.map((thread) => ({ thread, objections: objectionsOf(thread) }));
  const isRepeated = (name: string, { repo, pull }: PastThread) =>
    objecting.some(
      ({ thread, objections }) => objections.includes(name) && (thread.pull !== pull || thread.repo !== repo),
    );
  const candidates = objecting.map(({ thread, objections }) => ({
    thread,
    objections,
    repeated: objections.filter((name) => isRepeated(name, thread)),
    sameLine: sameLineFinder(thread),
  }));
  const scorer = once(() => threadScorer(threads));

  return read.map((place) => {
    // Few places have a close thread, and ranking is most of the work.
    if (closeOnly && candidates.every((each) => lineAtIssue(place, each, true) === undefined)) return [];
    const score = scorer();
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
      const atIssue = lineAtIssue(place, candidate, position < SHORTLIST);
      return { ...candidate.thread, similarity, close: atIssue !== undefined, ...atIssue };
    })
    .sort((a, b) => Number(b.close) - Number(a.close))
    .slice(0, limit);
}

/**
 * Similar code seldom has the same fault, whatever its score. So a thread is close only where the change, in the same
 * language, uses a name that the reviewer objected to or adds the commented line again. An objection that was made
 * on one pull only is no rule of the project, and holds only in its own folder.
 */
function lineAtIssue(
  { path, lines, words }: Place,
  candidate: Candidate,
  shortlisted: boolean,
): Pick<Precedent, "codeLine" | "objection"> | undefined {
  const { thread, objections, repeated, sameLine } = candidate;
  if ((!sameLine && objections.length === 0) || extensionOf(path) !== extensionOf(thread.path)) return undefined;
  for (const objection of posix.dirname(path) === posix.dirname(thread.path) ? objections : repeated) {
    const codeLine = lineUsing(objection, lines);
    if (codeLine !== undefined) return { codeLine, objection };
  }
  const codeLine = shortlisted ? sameLine?.(lines, words) : undefined;
  return codeLine === undefined ? undefined : { codeLine };
}

/** The threads worth comparing with these places: those near their paths, and those on code that uses their names. */
function gatherThreads(finder: ThreadFinder, places: readonly ReadPlace[]): PastThread[] {
  const all = finder.any(BY_PATH + BY_NAME + 1);
  const ids = all.length <= BY_PATH + BY_NAME ? all : [...nearPaths(finder, places), ...onNames(finder, places)];
  return finder.read(new Set(ids)).filter(({ body }) => saysSomething(body));
}

function nearPaths(finder: ThreadFinder, places: readonly ReadPlace[]): number[] {
  const paths = [...new Set(places.map(({ path }) => path))].slice(0, MAX_PATHS);
  const share = BY_PATH / paths.length;
  return paths.flatMap((path) => [
    ...finder.atOrBefore(path, Math.ceil(share * 0.75)),
    ...finder.after(path, Math.ceil(share * 0.25)),
  ]);
}

/** The names with the fewest threads come first: they say most. */
function onNames(finder: ThreadFinder, places: readonly ReadPlace[]): number[] {
  const added = places.flatMap(({ lines }) => lines.filter((line) => line.added).map(({ text }) => text)).join("\n");
  const words = new Set([...compoundNames(added), ...(added.match(/\b[A-Za-z]{4,}\b/g) ?? [])]);
  const names = [...words].slice(0, MAX_NAMES);
  const each = Math.max(6, Math.ceil(BY_NAME / Math.max(1, names.length)));
  return names
    .map((name) => finder.naming(name, each))
    .sort((a, b) => a.length - b.length)
    .flat()
    .slice(0, BY_NAME);
}

function saysSomething(body: string): boolean {
  if (!/\p{L}{2}/u.test(body)) return false;
  if (body.length < 40 && POINTER.test(body)) return false;
  return !(body.length < 100 && PRAISE.test(body) && !REQUEST.test(body));
}

/**
 * The names that a comment objects to. A plain word such as `None` or `let` is everywhere, so it counts only as a call,
 * and where there is a hunk the commented lines must use the name.
 */
function objectionsOf({ body, hunk }: PastThread): string[] {
  return [...proseOf(body).matchAll(AGAINST)].flatMap(([, quoted, found = ""]) => {
    const name = found.replace(/\.$/, "");
    const distinct = name.includes(".") || compoundNames(name).length > 0;
    const use = distinct ? name : `${name}(`;
    if (!hunk) return distinct ? [use] : [];
    return (distinct || quoted) && lineUsing(use, hunkEnd(hunk, 4)) !== undefined ? [use] : [];
  });
}

const COMMENT_OR_IMPORT = /^\s*(#|\/\/|\/?\*|import\b|from\b)/;

/** The first added line of code that uses the name. */
function lineUsing(name: string, lines: readonly CodeLine[]): number | undefined {
  const at = lines.findIndex(
    ({ text, added }) =>
      added &&
      text.includes(name) &&
      !COMMENT_OR_IMPORT.test(text) &&
      wordsOf(name).every((word) => wordsOf(text).includes(word)),
  );
  return at < 0 ? undefined : at;
}
