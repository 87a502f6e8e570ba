import type { Rule } from "../../skill/skill-schema.js";
import type { CodePlace } from "./types.js";

/** What is known of a change before anyone has reviewed it. */
export interface UnreviewedChange {
  title: string | null;
  files: CodePlace[];
}

export interface AnticipatedRule {
  rule: Rule;
  /** Comparable between the rules of one skill. */
  likelihood: number;
}

/** A skill's rules, first those that reviewers are likeliest to raise on this change. */
export function anticipateRules(rules: readonly Rule[], change: UnreviewedChange): AnticipatedRule[] {
  const paths = new Set(change.files.map(({ path }) => path));
  return rules
    .map((rule) => ({
      rule,
      likelihood: rule.pullCount + rule.evidence.filter(({ path }) => path && paths.has(path)).length,
    }))
    .sort((a, b) => b.likelihood - a.likelihood);
}
