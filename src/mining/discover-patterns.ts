import { countPulls } from "./count-pulls.js";
import { findEdits } from "./discover/find-edits.js";
import { findLessons } from "./discover/find-lessons.js";
import { findNames } from "./discover/find-names.js";
import { findOperations } from "./discover/find-operations.js";
import { findPhrases } from "./discover/find-phrases.js";
import { ownWordsOf } from "./discover/own-words.js";
import { type Discovered, type Discovery, toPattern } from "./discover/to-pattern.js";
import type { AskIndex } from "./index-asks.js";
import type { Catalogue } from "./load-catalogue.js";
import type { Ask, Pattern } from "./types.js";

export function startDiscovery(index: AskIndex, catalogue: Catalogue): Discovery {
  // Chance alone brings three threads together in a very long history.
  const minThreads = Math.max(3, Math.round(Math.log2(index.asks.length / 500)));
  const recurs = (asks: Ask[]) =>
    asks.length >= minThreads &&
    new Set(asks.map(({ feedback }) => feedback)).size >= minThreads &&
    countPulls(asks) >= minThreads - 1;
  return { index, catalogue, recurs, ownWords: ownWordsOf(index, catalogue) };
}

/** The conventions and lessons that show in reviewers' own edits, names and words. An ask is in one of them at most. */
export function discoverPatterns(discovery: Discovery): Record<"conventions" | "lessons", Pattern[]> {
  const { index, recurs } = discovery;
  const taken = new Set<Ask>();
  const kept: Discovered[] = [];
  // The surest evidence comes first.
  for (const find of [findEdits, findNames, findOperations, findPhrases]) {
    for (const candidate of find(discovery).sort((a, b) => countPulls(b.asks) - countPulls(a.asks))) {
      const asks = candidate.asks.filter((ask) => !taken.has(ask));
      if (!recurs(asks) || asks.length * 2 <= candidate.asks.length) continue;
      for (const ask of asks) taken.add(ask);
      // A name that is also written in words, or that an edit brings in, is still one rule.
      const same = candidate.symbols?.[0] && kept.find(({ symbols }) => symbols?.[0] === candidate.symbols?.[0]);
      if (same && !candidate.contrast) same.asks = [...same.asks, ...asks];
      else kept.push({ ...candidate, asks });
    }
  }
  const untaken = index.asks.filter((ask) => !taken.has(ask));
  const toPatterns = (candidates: Discovered[]) => candidates.map((candidate) => toPattern(candidate, index));
  return { conventions: toPatterns(kept), lessons: toPatterns(findLessons(untaken, discovery)) };
}
