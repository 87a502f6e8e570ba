import { sum } from "../../collections.js";
import type { Rule } from "../../skill/skill-schema.js";
import { PLACING_FACTORS } from "./keep-order.js";

/** A figure has drifted, and not changed, while it is within this share of the one on record. */
const DRIFT = 0.1;
/** Triggers are logarithms, and the weaker ones come and go. */
const TRIGGER_DRIFT = 0.2;

/** A rule keeps its recorded terms while this share of them is still found. */
const SAME_TERMS = 0.75;

/**
 * Every new pull nudges each rule's score, terms and triggers, since they are measured against the whole history. A rule
 * whose own evidence is the same keeps the recorded ones until they are clearly off, so that a diff shows what happened.
 */
export function holdSteady(rules: Rule[], earlier: Rule[]): Rule[] {
  const known = new Map(earlier.map((rule) => [rule.id, rule]));
  return rules.map((rule) => {
    const before = known.get(rule.id);
    if (!before || before.retired || before.fadingSince) return rule;
    const triggers = triggersAreNear(rule, before) ? before.triggers : rule.triggers;
    if (JSON.stringify(before.evidence.map(gist)) !== JSON.stringify(rule.evidence.map(gist)))
      return { ...rule, triggers };

    const { score, scoreFactors } = unplaced(before);
    const namesOf = (factors: Rule["scoreFactors"]) => factors.map(({ name }) => name).join();
    const isSameScore = isNear(rule.score, score) && namesOf(rule.scoreFactors) === namesOf(scoreFactors);
    const sharedTerms = rule.terms.filter((term) => before.terms.includes(term)).length;
    return {
      ...rule,
      triggers,
      ...(isSameScore && { score, scoreFactors }),
      ...(isNear(rule.lift, before.lift) && { lift: before.lift }),
      ...(sharedTerms >= SAME_TERMS * Math.max(rule.terms.length, before.terms.length) && { terms: before.terms }),
    };
  });
}

/** The score as mining gave it, to its two decimals. The product of the rounded factors would differ a little. */
function unplaced({ score, scoreFactors }: Rule): Pick<Rule, "score" | "scoreFactors"> {
  const placing = scoreFactors.filter(({ name }) => PLACING_FACTORS.includes(name));
  if (placing.length === 0) return { score, scoreFactors };
  return {
    score: Number(placing.reduce((rest, { value }) => rest / value, score).toFixed(2)),
    scoreFactors: scoreFactors.filter((factor) => !placing.includes(factor)),
  };
}

const gist = ({ commentId, outcome }: Rule["evidence"][number]) => [commentId, outcome];

function isNear(now = 0, before = 0): boolean {
  return Math.abs(now - before) <= DRIFT * before;
}

function triggersAreNear({ triggers: now = {} }: Rule, { triggers: before = {} }: Rule): boolean {
  const traits = Object.keys({ ...now, ...before });
  const moved = sum(traits.map((trait) => Math.abs((now[trait] ?? 0) - (before[trait] ?? 0))));
  return moved < TRIGGER_DRIFT * traits.length;
}
