import type { Rule } from "./skill-schema.js";

/** The rule with one more factor in its score, so that the factors still multiply to it. */
export function withFactor(rule: Rule, name: string, value: number, note: string): Rule {
  const scoreFactors = [...rule.scoreFactors, { name, value: rounded(value), note }];
  return { ...rule, score: rounded(rule.score * value), scoreFactors };
}

/** The score is worked out again even if no factor goes, so that doing this twice rounds the same way. */
export function withoutFactors(rule: Rule, names: string[]): Rule {
  const scoreFactors = rule.scoreFactors.filter(({ name }) => !names.includes(name));
  return { ...rule, score: rounded(scoreFactors.reduce((product, { value }) => product * value, 1)), scoreFactors };
}

function rounded(number: number): number {
  return Number(number.toPrecision(6));
}
