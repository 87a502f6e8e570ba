import { distinctBy } from "../../collections.js";
import { withFactor } from "../adjust-score.js";
import { commentKey, countPulls } from "../count-evidence.js";
import type { Rule } from "../skill-schema.js";

/** The kept rule's wording with everybody's evidence. A pull that raised two of them counts once. */
export function mergeRules(kept: Rule, others: Rule[]): Rule {
  const all = [kept, ...others];
  const evidence = distinctBy(
    all.flatMap((rule) => rule.evidence),
    commentKey,
  );
  const pullCount = countPulls(evidence);
  const best = all.reduce((a, b) => (b.score > a.score ? b : a));
  const score = best.score * Math.max(1, pullCount / Math.max(1, best.pullCount));
  const merged: Rule = {
    ...kept,
    symbols: [...new Set(all.flatMap((rule) => rule.symbols))],
    terms: [...new Set(all.flatMap((rule) => rule.terms))],
    paths: all.every(({ paths }) => paths.length > 0) ? [...new Set(all.flatMap((rule) => rule.paths))] : [],
    detectors: distinctBy(
      all.flatMap((rule) => rule.detectors),
      (detector) => JSON.stringify(detector),
    ),
    examples: distinctBy(
      all.flatMap((rule) => rule.examples),
      commentKey,
    ),
    evidence,
    pullCount,
    // rules.json names no reviewer, so the largest count is all that is certain.
    reviewerCount: Math.max(...all.map((rule) => rule.reviewerCount)),
  };
  const note = `merged with ${others.map(({ id }) => id).join(", ")}`;
  return kept.score > 0 ? withFactor(merged, "merge", score / kept.score, note) : merged;
}
