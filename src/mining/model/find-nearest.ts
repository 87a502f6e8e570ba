import { tokensOf } from "../../llm/count-tokens.js";
import { termsOf } from "../../text/extract-terms.js";
import { termIndex } from "../../text/tf-idf.js";

/** Gives the items that share words with a text, nearest first. Rare words count most. */
export function nearestOf<T>(items: T[], textOf: (item: T) => string): (text: string) => T[] {
  const index = termIndex(items.length);
  for (const [at, item] of items.entries()) index.add(at, termsOf(textOf(item)), 1);
  return (text) =>
    [...index.cosines(termsOf(text)).entries()]
      .filter(([, cosine]) => cosine > 0)
      .sort(([, a], [, b]) => b - a)
      .map(([at]) => items[at] as T);
}

/** What to show beside a batch: each list's best in turn, then each list's second, until the tokens are used. */
export function takeInTurns<T>(lists: T[][], show: (item: T) => unknown, tokens: number): T[] {
  const taken = new Set<T>();
  let left = tokens;
  for (let rank = 0; lists.some((list) => rank < list.length); rank++) {
    for (const list of lists) {
      const item = list[rank];
      if (item === undefined || taken.has(item)) continue;
      left -= tokensOf(show(item));
      if (left < 0) return [...taken];
      taken.add(item);
    }
  }
  return [...taken];
}
