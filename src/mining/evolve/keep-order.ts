import { withFactor } from "../../skill/adjust-score.js";
import { natureOf } from "../../skill/describe-rule.js";
import type { Rule } from "../../skill/skill-schema.js";
import type { Nature } from "../../vocabulary.js";

/** A rule takes another's place only when it scores this many times as much. */
export const OVERTAKE = 1.3;
const STABILITY_FACTOR = "stability";
const GENERAL_FACTOR = "general advice";

/** The factors that only make a score agree with a place. */
export const PLACING_FACTORS = [STABILITY_FACTOR, GENERAL_FACTOR];

export const MAX_LESSONS = 40;

/** Each convention raised on so many pulls keeps a place from general advice. The best conventions take those places. */
const RESERVED = { places: 40, pulls: 3 };

/** Those of the rules, which come best first, that have a place kept for them. */
export function reservedAmong<T>(ranked: T[], describe: (item: T) => [nature: Nature, pulls: number]): Set<T> {
  const conventions = ranked.filter((item) => describe(item)[0] === "convention");
  const earned = conventions.filter((item) => describe(item)[1] >= RESERVED.pulls).length;
  return new Set(conventions.slice(0, Math.min(earned, RESERVED.places)));
}

export function byNature(rules: Rule[]): [conventions: Rule[], general: Rule[]] {
  const isGeneral = (rule: Rule) => natureOf(rule) === "general";
  return [rules.filter((rule) => !isGeneral(rule)), rules.filter(isGeneral)];
}

/** Conventions first, then general advice, which is scored down to below them so that rank and score agree. */
export function keepOrder(rules: Rule[], earlier: Rule[], settled: Set<string>): Rule[] {
  const [conventions = [], general = []] = byNature(rules).map((peers) => orderPeers(peers, earlier, settled));
  const exact = (conventions.at(-1)?.score ?? Number.POSITIVE_INFINITY) / (general[0]?.score ?? 0) / OVERTAKE;
  // A power of two, or each new comment on either of those rules would change the score of all general advice.
  const scale = exact < 1 ? 2 ** Math.floor(Math.log2(exact)) : 1;
  const note = "a capable newcomer does this unprompted, so it ranks below the conventions";
  return [...conventions, ...general.map((rule) => (scale < 1 ? withFactor(rule, GENERAL_FACTOR, scale, note) : rule))];
}

/**
 * The earlier order, except where a rule now clearly outscores those above it. Of the rules that stood below the
 * `settled` ones, only one may pass any of those. A rule that is held in its place is scored up to the best one below
 * it, so that rank and score agree.
 */
function orderPeers(rules: Rule[], earlier: Rule[], settled: Set<string>): Rule[] {
  const places = new Map(earlier.map(({ id }, place) => [id, place]));
  const placeOf = ({ id }: Rule) => places.get(id) ?? earlier.length;
  const waiting = rules.toSorted((a, b) => placeOf(a) - placeOf(b) || b.score - a.score);
  // Without new evidence, running again must not let the next rule in.
  const isAtRest = rules.every((rule) => factorsOf(rule) === factorsOf(earlier[placeOf(rule)]));

  const ordered: Rule[] = [];
  let hasEntered = false;
  while (waiting.length > 0) {
    const seats = waiting.findLastIndex(({ id }) => settled.has(id)) + 1;
    const rivals = hasEntered && seats > 0 ? waiting.slice(0, seats) : waiting;
    const toBeat = bestScore(rivals) / OVERTAKE;
    const next = isAtRest ? 0 : rivals.findIndex(({ score }) => score >= toBeat);
    if (next >= seats) hasEntered = true;

    const best = bestScore(waiting);
    const [rule] = waiting.splice(next, 1) as [Rule];
    const note = "keeps its earlier place, so that the checklist changes slowly";
    ordered.push(
      rule.score > 0 && rule.score < best ? withFactor(rule, STABILITY_FACTOR, best / rule.score, note) : rule,
    );
  }
  return ordered;
}

/** The rules that get one of the `places` in a full skill. One that has a place keeps it until it is clearly outscored. */
export function keepPlaces(rules: Rule[], places: number, earlier: Rule[]): Rule[] {
  // One that is fading has lost its place, and must not win it back just because the same run is repeated.
  const holders = earlier.filter(({ retired, fadingSince }) => retired?.cause !== "evidence" && !fadingSince);
  const placed = new Set(holders.map(({ id }) => id));
  const claim = ({ id, score }: Rule) => (placed.has(id) ? score * OVERTAKE : score);
  const ranked = rules.toSorted((a, b) => claim(b) - claim(a));
  const reserved = reservedAmong(ranked, (rule) => [natureOf(rule), rule.pullCount]);
  const chosen = new Set([...new Set([...reserved, ...ranked])].slice(0, places));
  return rules.filter((rule) => chosen.has(rule));
}

function bestScore(rules: Rule[]): number {
  return Math.max(...rules.map(({ score }) => score));
}

/** Undefined for a rule that had no place. */
function factorsOf(rule: Rule | undefined): string | undefined {
  if (!rule || rule.retired) return undefined;
  return rule.scoreFactors.flatMap(({ name, value }) => (PLACING_FACTORS.includes(name) ? [] : [value])).join();
}
