import { termsOf } from "../../text/extract-terms.js";
import { countPulls } from "../count-pulls.js";
import type { AskIndex } from "../index-asks.js";
import type { Ask } from "../types.js";
import type { RuleSubject } from "./read-role.js";

const MIN_SHARE = 0.35;
const MIN_PULLS = 3;

/** A companion must be this much commoner beside the subject than in all asks, or be in half of its asks. */
const MIN_LIFT = 6;

/** The terms, other than the subject's own, that a good part of these asks use. */
export function companionWords(asks: Ask[], { symbol, term: own }: RuleSubject, index: AskIndex): number[] {
  const vectors = asks.map(index.vectorOf);
  const frequent = index.countTerms(vectors, Math.max(MIN_PULLS, MIN_SHARE * asks.length));
  const companions = frequent.filter(([term]) => index.vocabulary[term] !== own);
  const parts = symbol && companions.length > 0 ? termsOf(symbol) : [];
  return companions
    .filter(([term, count]) => {
      const word = index.vocabulary[term] as string;
      const usual = (index.postings[term]?.length ?? 0) / index.asks.length;
      if (count / asks.length < Math.min(0.5, MIN_LIFT * usual) || parts.includes(word) || index.isTopic(word))
        return false;
      return countPulls(asks.filter((_, at) => vectors[at]?.terms.includes(term))) >= MIN_PULLS;
    })
    .map(([term]) => term);
}
