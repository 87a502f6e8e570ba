import { ruleMatcher } from "../mining/match-rules.js";
import type { Feedback } from "../mining/types.js";
import { anticipateRules, type UnreviewedChange } from "../review/precedents/anticipate-rules.js";
import type { Rule } from "../skill/skill-schema.js";
import type { Pull } from "../store/records.js";

/** A reviewed pull, with what a reviewer could know of it kept apart from what reviewers then said. */
export interface ReviewedPull {
  pull: Pull;
  change: UnreviewedChange;
  feedback: Feedback[];
}

/** A later pull set against earlier rules, which are given by id. */
export interface JudgedPull {
  change: UnreviewedChange;
  /** For each feedback comment, the rules that describe it. */
  comments: string[][];
  raised: Set<string>;
  /** For a rule that a model worded, the catalogue's checks that the same asks raise. */
  checks?: Map<string, string[]>;
  /** As `review` would order its checklist. */
  ranked: string[];
}

export function judgePulls(rules: Rule[], pulls: ReviewedPull[]): JudgedPull[] {
  const match = ruleMatcher(rules);
  return pulls.map(({ change, feedback }) => {
    const matched = feedback.map(({ asks }) => asks.map((ask) => ({ ask, rules: match(ask) })));
    const comments = matched.map((asks) => asks.flatMap(({ rules }) => rules.map(({ id }) => id)));
    const ranked = anticipateRules(rules, change).map(({ rule }) => rule.id);
    const checks = new Map<string, string[]>();
    for (const { ask, rules } of matched.flat()) {
      for (const { id, origin } of rules) {
        if (origin === "model") checks.set(id, [...(checks.get(id) ?? []), ...ask.checks.map((check) => check.id)]);
      }
    }
    return { change, comments, raised: new Set(comments.flat()), checks, ranked };
  });
}
