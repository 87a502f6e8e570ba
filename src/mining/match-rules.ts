import type { Rule } from "../skill/skill-schema.js";
import { termsOf } from "../text/extract-terms.js";
import { findSymbols } from "../text/find-symbols.js";
import type { Ask } from "./types.js";

/** How many of a rule's leading terms are compared, and how many of them an ask must hold. */
const LEADING_TERMS = 6;
const MIN_SHARED = 3;

/** Which of the rules an ask raises: by its checks, or for a rule with no check by the symbols and words of its evidence. */
export function ruleMatcher<R extends Pick<Rule, "title" | "check" | "symbols" | "terms">>(
  rules: R[],
): (ask: Ask) => R[] {
  const unforeseen = rules.filter(({ check }) => check === undefined);
  return (ask) => {
    const symbols = findSymbols(ask.text);
    const terms = new Set(termsOf(ask.text, symbols));
    const own = unforeseen.filter(
      (rule) =>
        symbols.some((symbol) => rule.symbols.includes(symbol) && rule.title.includes(symbol)) ||
        rule.terms.slice(0, LEADING_TERMS).filter((term) => terms.has(term)).length >= MIN_SHARED,
    );
    return own.length > 0 ? own : rules.filter(({ check }) => ask.checks.some(({ id }) => id === check));
  };
}
