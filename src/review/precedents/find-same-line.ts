import type { PastThread } from "../../store/precedents.js";
import { compoundNames, wordsOf } from "../../text/words.js";
import { type CodeLine, hunkEnd, proseOf } from "./read-lines.js";

/** The share of their words that two lines must have in common: less when the comment names one of those words. */
const OVERLAP = { named: 0.7, unnamed: 0.9 };

/** A line with fewer letters, such as `return None`, is the same everywhere and draws comments for other reasons. */
const MIN_LETTERS = { named: 12, unnamed: 30 };

/** A longer comment is about its own pull's circumstances more than about the line. */
const MAX_PROSE = 220;

/** Finds the added line that is all but the one that the thread was about. `all` holds every word of the lines. */
export type SameLine = (lines: readonly CodeLine[], all: Set<string>) => number | undefined;

export function sameLineFinder({ body, hunk }: PastThread): SameLine | undefined {
  const [commented] = hunkEnd(hunk, 1);
  const prose = proseOf(body);
  if (!commented?.added || prose.length > MAX_PROSE) return undefined;
  const words = [...new Set(wordsOf(commented.text))];
  const named = namesIn(prose).filter((name) => words.includes(name));
  const replaced = wordsReplaced(words, body);
  const kind = named.length > 0 ? "named" : "unnamed";
  const size = letters(words);
  if (size < MIN_LETTERS[kind]) return undefined;

  const sharedWith = (own: Set<string>) => letters(words.filter((word) => own.has(word)));
  const overlaps = (shared: number, ownSize: number) => 2 * shared >= OVERLAP[kind] * (ownSize + size);
  const repeatsIt = ({ text, added }: CodeLine) => {
    if (!added || !named.every((name) => text.includes(name))) return false;
    const own = new Set(wordsOf(text));
    return overlaps(sharedWith(own), letters(own)) && replaced.every((word) => own.has(word));
  };
  return (lines, all) => {
    // No line can do better than one made of just the words that are shared.
    const most = sharedWith(all);
    const at = overlaps(most, most) ? lines.findIndex(repeatsIt) : -1;
    return at < 0 ? undefined : at;
  };
}

function namesIn(prose: string): string[] {
  const quoted = prose.split("`").filter((_part, index) => index % 2 === 1);
  return [...compoundNames(prose), ...quoted.flatMap(wordsOf)];
}

/** What a suggested edit took out of the line. A line without these words has taken the advice already. */
function wordsReplaced(words: string[], body: string): string[] {
  const suggestion = body.split("```suggestion")[1]?.split("```")[0];
  if (suggestion === undefined) return [];
  const kept = new Set(wordsOf(suggestion));
  return words.filter((word) => !kept.has(word));
}

function letters(words: Iterable<string>): number {
  let sum = 0;
  for (const word of words) sum += word.length;
  return sum;
}
