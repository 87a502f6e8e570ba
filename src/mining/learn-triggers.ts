import { changeTraits } from "../change/change-traits.js";
import type { Rule } from "../skill/skill-schema.js";
import type { Pull } from "../store/records.js";

/** Added to both the seen and the expected count, so that a few pulls cannot make a trait look telling. */
const PRIOR = 3;
const MIN_PULLS = 3;
const TRIGGERS_KEPT = 40;

/** The development histories have about this much more variance than chance; shuffled, they have 1. */
const TRUSTED_DISPERSION = 1.2;

/** The newest pulls say most about the next one, and this many keep the work the same for any length of history. */
const MAX_PULLS = 2000;

/** Sums over the pulls that have a trait: how many, how often each rule was raised, and any rule. */
interface Tally {
  pulls: number;
  byRule: number[];
  raised: number;
  /** For the variance: the sums of strength² × rules raised, and of strength² × rules raised². */
  spread: number;
  crowding: number;
}

/** Gives each rule the traits of a change with which reviewers raise it more or less than their other rules. */
export function learnTriggers(rules: Rule[], pulls: Iterable<Pull>): Rule[] {
  const raisedOn = rulesByPull(rules);
  const newTally = (): Tally => ({ pulls: 0, byRule: rules.map(() => 0), raised: 0, spread: 0, crowding: 0 });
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
  const trust = trustIn(
    common.map(([, tally]) => tally),
    overall,
  );
  return rules.map((rule, at) => ({ ...rule, triggers: triggersOf(at, common, overall, trust) }));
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
  tally.spread += strength ** 2 * raised.size;
  tally.crowding += (strength * raised.size) ** 2;
  for (const at of raised) tally.byRule[at] = (tally.byRule[at] ?? 0) + strength;
  return tally;
}

/**
 * From 0 to 1, by how much more the counts vary between traits than chance would make them. Where reviewers raise the
 * same rules everywhere, triggers would be noise and rank worse than frequency alone.
 */
function trustIn(tallies: Tally[], overall: Tally): number {
  let dispersion = 0;
  for (const [at, count] of overall.byRule.entries()) {
    const share = count / overall.raised;
    let seen = 0;
    let byChance = 0;
    for (const { byRule, raised, spread, crowding } of tallies) {
      seen += ((byRule[at] ?? 0) - raised * share) ** 2;
      byChance += share * (spread - raised ** 2 / overall.raised) * (1 - (share * crowding) / spread);
    }
    dispersion += share * (byChance > 0 ? seen / byChance : 1);
  }
  return dispersion > 1 ? Math.min(1, (dispersion - 1) / (TRUSTED_DISPERSION - 1)) : 0;
}

/** Those that are furthest from chance are kept, in the order of their names so that rules.json changes little. */
function triggersOf(at: number, tallies: [string, Tally][], overall: Tally, trust: number): Record<string, number> {
  const share = (overall.byRule[at] ?? 0) / overall.raised;
  const kept = tallies
    .map(([trait, { byRule, raised }]) => {
      const [seen, expected] = [byRule[at] ?? 0, raised * share];
      const weight = Math.log((seen + PRIOR) / (expected + PRIOR));
      return { trait, weight: Math.round(10 * trust * weight) / 10, surprise: weight * (seen - expected) };
    })
    .filter(({ weight }) => weight !== 0)
    .sort((a, b) => b.surprise - a.surprise)
    .slice(0, TRIGGERS_KEPT)
    .sort((a, b) => (a.trait < b.trait ? -1 : 1));
  return Object.fromEntries(kept.map(({ trait, weight }) => [trait, weight]));
}
