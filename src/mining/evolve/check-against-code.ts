import type { Rule } from "../../skill/skill-schema.js";
import { termsOf } from "../../text/extract-terms.js";
import { termIndex } from "../../text/tf-idf.js";
import { type CheckoutIndex, hasSymbol, isCovered } from "./read-checkout.js";

/** A passage states a rule from this cosine on, if it shares this many terms with the rule's title. */
const SAME_POINT = 0.3;
const MIN_SHARED = 3;

/** Between paragraphs, and before each item of a list or row of a table. */
const PASSAGE_END = /\n[ \t\r]*\n|\n(?=[ \t]*(?:[-*+|]|\d{1,2}[.)]) )/;

/**
 * Says of each rule which of its names the code lacks, and which guides state it already. Where no checkout covers a
 * rule, what an earlier one showed stands.
 */
export function checkAgainstCode(rules: Rule[], earlier: Rule[], checkouts: CheckoutIndex[]): Rule[] {
  const guidesStating = guideSearch(checkouts.flatMap(({ guides }) => [...guides]));
  const before = new Map(earlier.map((rule) => [rule.id, rule]));
  return rules.map((rule) => {
    if (rule.retired) return rule;
    if (!isCovered(rule, checkouts)) {
      const { statedIn, missingNames } = before.get(rule.id) ?? {};
      return { ...rule, statedIn, missingNames };
    }
    const missing = rule.symbols.filter((name) => !checkouts.some(({ identifiers }) => hasSymbol(identifiers, name)));
    return { ...rule, statedIn: guidesStating(rule), missingNames: missing.length > 0 ? missing : undefined };
  });
}

function guideSearch(guides: [file: string, text: string][]): (rule: Rule) => string[] {
  const passages = guides.flatMap(([file, text]) =>
    text.split(PASSAGE_END).map((passage) => ({ file, terms: new Set(termsOf(passage)) })),
  );
  const index = termIndex(passages.length);
  for (const [at, { terms }] of passages.entries()) index.add(at, [...terms], 1);
  return ({ title }) => {
    const wanted = [...new Set(termsOf(title))];
    const cosines = index.cosines(wanted);
    const stating = passages.filter(
      ({ terms }, at) =>
        (cosines[at] ?? 0) >= SAME_POINT &&
        wanted.filter((term) => terms.has(term)).length >= Math.min(MIN_SHARED, wanted.length),
    );
    return [...new Set(stating.map(({ file }) => file))].sort();
  };
}
