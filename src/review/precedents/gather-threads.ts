import type { PastThread, ThreadFinder } from "../../store/precedents.js";
import { compoundNames } from "../../text/words.js";
import type { ReadPlace } from "./read-lines.js";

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

/** The threads worth comparing with these places: those near their paths, and those on code that uses their names. */
export function gatherThreads(finder: ThreadFinder, places: readonly ReadPlace[]): PastThread[] {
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
