import { groupBy } from "../../collections.js";
import type { Rule } from "../../skill/skill-schema.js";
import { measureTrend, type Timeline } from "./measure-trend.js";
import type { PresentedRule } from "./present-rule.js";

const MOVERS_SHOWN = 5;

/** The rules whose share of the reviewed pulls has changed most, and each concern over time, all on one scale. */
export function presentTrends(timeline: Timeline, rules: Rule[], presented: PresentedRule[]) {
  const concerns = [...groupBy(rules, ({ concern }) => concern)]
    .map(([concern, own]) => ({ concern, evidence: own.flatMap(({ evidence }) => evidence) }))
    .filter(({ evidence }) => evidence.length > 0)
    .map(({ concern, evidence }) => ({ concern, ...measureTrend(evidence, timeline) }))
    .sort((a, b) => b.change - a.change);
  const top = Math.max(0, ...concerns.flatMap(({ rows }) => rows.map(({ share }) => share)));
  const moved = presented.flatMap(({ title, address, trend }) => (trend?.recurs ? { title, address, ...trend } : []));
  const movers = (name: string, sign: number) => {
    const all = moved.filter(({ change }) => sign * change > 0).sort((a, b) => sign * (b.change - a.change));
    return { name, rules: all.filter(({ direction }, index) => direction || index < MOVERS_SHOWN) };
  };
  return {
    unit: timeline.unit,
    pulls: timeline.monthOf.size,
    thin: concerns.find(({ thin }) => thin)?.thin,
    halves: timeline.halves,
    movers: [movers("Asked for more", 1), movers("Asked for less", -1)].filter(({ rules }) => rules.length > 0),
    concerns: concerns.map((trend) => ({ ...trend, share: { ...trend.share, top } })),
  };
}
