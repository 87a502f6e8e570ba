import { describeRate, type FindingRate } from "../../mining/learn/rate-findings.js";
import { percent } from "./chart.js";
import type { PresentedRule } from "./present-rule.js";

export function presentRate(rate: FindingRate) {
  return { ...rate, percent: rate.rate === null ? undefined : percent(rate.rate), sentence: describeRate(rate) };
}

/** What became of posted findings, for the skill's rules and for the lenses, which every review shares. */
export function presentRates(rates: FindingRate[], rules: PresentedRule[]) {
  return rates.flatMap((rate) => {
    const rule = rules.find(({ id }) => id === rate.ruleId);
    const lens = /^lens\/(.*)/.exec(rate.ruleId)?.[1];
    return rule || lens ? { ...presentRate(rate), lens, title: rule?.title, address: rule?.address } : [];
  });
}
