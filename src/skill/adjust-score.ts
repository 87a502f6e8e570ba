import type { Rule } from "./skill-schema.js";

/** The rule with one more factor in its score, so that the factors still multiply to it. */
export function withFactor(rule: Rule, name: string, value: number, note: string): Rule {
  const rounded = (number: number) => Number(number.toPrecision(6));
  const scoreFactors = [...rule.scoreFactors, { name, value: rounded(value), note }];
  return { ...rule, score: rounded(rule.score * value), scoreFactors };
}

export function withoutFactors(rule: Rule, names: string[]): Rule {
  const removed = rule.scoreFactors.filter(({ name }) => names.includes(name));
  if (removed.length === 0) return rule;
  const scoreFactors = rule.scoreFactors.filter((factor) => !removed.includes(factor));
  const score = scoreFactors.reduce((product, { value }) => product * value, 1);
  return { ...rule, score: Number(score.toPrecision(6)), scoreFactors };
}
