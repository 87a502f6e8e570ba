import type { Rule } from "../../skill/skill-schema.js";
import type { Pull } from "../../store/records.js";
import { changeTraits } from "./change-traits.js";

/** Added to both the seen and the expected count, so that a few pulls cannot make a trait look telling. */
const PRIOR = 3;
const MIN_PULLS = 3;
const TRIGGERS_KEPT = 40;

/** The newest pulls say most about the next one, and this many keep the work the same for any length of history. */
const MAX_PULLS = 2000;

/** Sums over the pulls that have a trait: how many, how often each rule was raised, and any rule. */
interface Tally {
  pulls: number;
  byRule: number[];
  raised: number;
}

/** Gives each rule the traits of a change with which reviewers raise it more or less than their other rules. */
export function learnTriggers(rules: Rule[], pulls: Iterable<Pull>): Rule[] {
  const raisedOn = rulesByPull(rules);
  const newTally = (): Tally => ({ pulls: 0, byRule: rules.map(() => 0), raised: 0 });
  const overall = newTally();
  const tallies = new Map<string, Tally>();
  const newest = [...pulls]
    .filter(({ repo, number }) => raisedOn.has(`${repo}#${number}`))
    .sort((a, b) => Date.parse(a.mergedAt ?? "1970") - Date.parse(b.mergedAt ?? "1970"))
    .slice(-MAX_PULLS);
  for (const { repo, number, title, files } of newest) {
    const raised = raisedOn.get(`${repo}#${number}`) ?? new Set();
    count(overall, raised, 1);
    for (const [trait, strength] of changeTraits(title, files ?? [])) {
      const tally = tallies.get(trait) ?? newTally();
      tallies.set(trait, count(tally, raised, strength));
    }
  }
  const common = [...tallies].filter(([, tally]) => tally.pulls >= MIN_PULLS);
  return rules.map((rule, at) => ({ ...rule, triggers: triggersOf(at, common, overall) }));
}

function rulesByPull(rules: Rule[]): Map<string, Set<number>> {
  const raisedOn = new Map<string, Set<number>>();
  for (const [at, { evidence }] of rules.entries()) {
    for (const key of evidence.map(({ repo, pull }) => `${repo}#${pull}`)) {
      raisedOn.set(key, (raisedOn.get(key) ?? new Set<number>()).add(at));
    }
  }
  return raisedOn;
}

function count(tally: Tally, raised: Set<number>, strength: number): Tally {
  tally.pulls++;
  tally.raised += strength * raised.size;
  for (const at of raised) tally.byRule[at] = (tally.byRule[at] ?? 0) + strength;
  return tally;
}

/** Those that are furthest from chance are kept, in the order of their names so that rules.json changes little. */
function triggersOf(at: number, tallies: [string, Tally][], overall: Tally): Record<string, number> {
  const share = (overall.byRule[at] ?? 0) / overall.raised;
  const kept = tallies
    .map(([trait, { byRule, raised }]) => {
      const [seen, expected] = [byRule[at] ?? 0, raised * share];
      const weight = Math.log((seen + PRIOR) / (expected + PRIOR));
      return { trait, weight: Math.round(10 * weight) / 10, surprise: weight * (seen - expected) };
    })
    .filter(({ weight }) => weight !== 0)
    .sort((a, b) => b.surprise - a.surprise)
    .slice(0, TRIGGERS_KEPT)
    .sort((a, b) => (a.trait < b.trait ? -1 : 1));
  return Object.fromEntries(kept.map(({ trait, weight }) => [trait, weight]));
}
