import { tokensOf } from "../../llm/count-tokens.js";
import { termsOf } from "../extract-terms.js";

/** Gives the items that share words with a text, nearest first. Rare words count most. */
export function nearestOf<T>(items: T[], textOf: (item: T) => string): (text: string) => T[] {
  const holders = new Map<string, number[]>();
  const lengths = items.map((item, index) => {
    const terms = new Set(termsOf(textOf(item)));
    for (const term of terms) if (!holders.get(term)?.push(index)) holders.set(term, [index]);
    return Math.sqrt(terms.size);
  });
  return (text) => {
    const scores = new Map<number, number>();
    for (const term of new Set(termsOf(text))) {
      const indexes = holders.get(term) ?? [];
      const weight = Math.log(1 + items.length / indexes.length) ** 2;
      for (const index of indexes) scores.set(index, (scores.get(index) ?? 0) + weight / (lengths[index] as number));
    }
    return [...scores].sort((a, b) => b[1] - a[1] || a[0] - b[0]).map(([index]) => items[index] as T);
  };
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
