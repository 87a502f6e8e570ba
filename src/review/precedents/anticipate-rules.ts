import { changeTraits } from "../../change/change-traits.js";
import type { Rule } from "../../skill/skill-schema.js";
import type { CodePlace } from "./similar-feedback.js";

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

/** How far the triggers move a rule. Chosen on the development splits of bench/backtest.mjs. */
const TRIGGER_GAIN = 2;

/** For a rule whose reviewers named something that the new code uses. */
const SYMBOL_GAIN = 1.5;

/** A skill's rules, first those that reviewers are likeliest to raise on this change. */
export function anticipateRules(rules: readonly Rule[], { title, files }: UnreviewedChange): AnticipatedRule[] {
  const traits = changeTraits(
    title,
    files.map(({ path }) => path),
  );
  // Traits overlap, as a folder does with its parent, so their evidence grows with the root of their number.
  const overlap = Math.sqrt([...traits.values()].reduce((sum, strength) => sum + strength, 1));
  const names = new Set(files.flatMap(({ code }) => code.match(/\w+/g) ?? []));
  const isUsed = (symbol: string) => symbol.match(/\w+/g)?.every((name) => names.has(name));

  return rules
    .map((rule) => {
      const triggered = Object.entries(rule.triggers ?? {}).reduce(
        (sum, [trait, weight]) => sum + weight * (traits.get(trait) ?? 0),
        0,
      );
      const gain = Math.exp((TRIGGER_GAIN * triggered) / overlap) * (rule.symbols.some(isUsed) ? SYMBOL_GAIN : 1);
      return { rule, likelihood: Math.max(rule.pullCount, 1) * gain };
    })
    .sort((a, b) => b.likelihood - a.likelihood);
}
