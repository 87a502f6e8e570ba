import { natureOf } from "../skill/describe-rule.js";
import type { Rule } from "../skill/skill-schema.js";
import type { Severity } from "../vocabulary.js";
import type { SkillRule } from "./pass.js";
import type { Finding } from "./review.js";
import { uptakeOf } from "./team-record.js";

const WORTH: Record<Severity, number> = { critical: 8, high: 4, medium: 2, low: 1, question: 0.5 };

/** For what no reviewer from outside would have said. */
const HOUSE_GAIN = 1.5;

/**
 * The `most` findings that these maintainers would most want, and the rest. What blocks comes first whatever the
 * history says. Equals keep their order, which from an agent is its own ranking.
 */
export function mostWanted(findings: Finding[], rules: SkillRule[], most: number) {
  const byId = new Map(rules.map(({ rule }) => [rule.id, rule]));
  const worthOf = ({ severity, confidence, ruleId }: Finding) => {
    const rule = byId.get(ruleId);
    return WORTH[severity] * confidence * (rule ? demandFor(rule) : 1);
  };
  const ranked = findings.toSorted((a, b) => Number(b.blocking) - Number(a.blocking) || worthOf(b) - worthOf(a));
  return { kept: ranked.slice(0, most), omitted: ranked.slice(most) };
}

/** 1 for general advice of which the history says nothing. */
function demandFor(rule: Rule): number {
  const habit = 1 + Math.log10(1 + rule.pullCount) / 2;
  return habit * 2 * uptakeOf(rule) * (natureOf(rule) === "general" ? 1 : HOUSE_GAIN);
}
