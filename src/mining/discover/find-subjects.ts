import { centroidOf, heaviestTerms } from "../../text/tf-idf.js";
import { countPulls } from "../count-pulls.js";
import type { AskIndex } from "../index-asks.js";
import type { Ask } from "../types.js";
import { clusterVectors } from "./cluster-vectors.js";
import type { RuleSubject } from "./read-role.js";

/** Asks that may be one rule, and the thing that they have in common. */
export interface RuleCandidate {
  subject: RuleSubject;
  asks: Ask[];
}

const CLUSTER_THRESHOLD = 0.18;

/** A word in more asks than both of these is everyday vocabulary. */
const RARE_ASKS = 20;
const RARE_SHARE = 0.02;

/** Each symbol that recurs, then each cluster of asks that no check explains, and each rare word that they repeat. */
export function findSubjects(index: AskIndex, minPulls: number): RuleCandidate[] {
  return [...bySymbol(index, minPulls), ...byCluster(index, minPulls), ...byWord(index, minPulls)]
    .filter(({ subject }) => !index.isTopic(subject.term))
    .map((candidate) => ({ candidate, pulls: countPulls(candidate.asks) }))
    .filter(({ pulls }) => pulls >= minPulls)
    .sort((a, b) => Number(!a.candidate.subject.symbol) - Number(!b.candidate.subject.symbol) || b.pulls - a.pulls)
    .map(({ candidate }) => candidate);
}

function bySymbol(index: AskIndex, minPulls: number): RuleCandidate[] {
  // `AccountRef.from(id)` speaks of `AccountRef`.
  const owner = (symbol: string) => /^[A-Z]\w*[a-z][A-Z]\w*(?=\.[a-z]\w*$)/.exec(symbol)?.[0] ?? symbol;
  const naming = new Map<string, Ask[]>();
  for (const ask of index.asks) {
    for (const symbol of index.symbolsOf(ask).map(owner)) {
      const asks = naming.get(symbol);
      if (!asks) naming.set(symbol, [ask]);
      else if (asks.at(-1) !== ask) asks.push(ask);
    }
  }
  return [...naming]
    .filter(([, asks]) => asks.length >= minPulls)
    .map(([symbol, asks]) => ({ subject: { term: symbol.toLowerCase(), symbol }, asks }));
}

function byCluster(index: AskIndex, minPulls: number): RuleCandidate[] {
  const open = index.asks.filter((ask) => ask.checks.length === 0);
  return clusterVectors(open.map(index.vectorOf), CLUSTER_THRESHOLD)
    .filter((members) => members.length >= minPulls)
    .map((members) => {
      const asks = members.map((member) => open[member] as Ask);
      const [term = 0] = heaviestTerms(centroidOf(asks.map(index.vectorOf)), 1);
      return { subject: { term: index.vocabulary[term] ?? "" }, asks };
    });
}

function byWord(index: AskIndex, minPulls: number): RuleCandidate[] {
  const rare = Math.min(10 * RARE_ASKS, Math.max(RARE_ASKS, RARE_SHARE * index.asks.length));
  return index.postings.flatMap((posting, term) => {
    if (posting.length < minPulls || posting.length > rare) return [];
    const asks = posting.map((position) => index.asks[position] as Ask);
    const open = asks.filter((ask) => ask.checks.length === 0).length;
    return open * 2 >= asks.length ? { subject: { term: index.vocabulary[term] as string }, asks } : [];
  });
}
