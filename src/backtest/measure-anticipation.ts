import type { Check } from "../mining/load-catalogue.js";
import type { UnreviewedChange } from "../review/precedents/anticipate-rules.js";
import type { Rule } from "../skill/skill-schema.js";
import { termIndex } from "../text/tf-idf.js";
import { prefixStems } from "../text/words.js";
import type { Anticipation, AnticipationAt } from "./backtest-schema.js";
import { estimateRatio, withVerdict } from "./bootstrap.js";
import type { JudgedPull } from "./judge-pulls.js";

const DEPTHS = [3, 5, 10];

/** How many of the rules that were raised on a pull a method had among its top ones. */
type Hits = (pull: JudgedPull) => number;

/** `pulls` are those on which a rule was raised. */
export function measureAnticipation(
  rules: Rule[],
  checks: Check[],
  pulls: JudgedPull[],
  conclusive: boolean,
): Anticipation {
  const byFrequency = rules.toSorted((a, b) => b.pullCount - a.pullCount).map(({ id }) => id);
  const rankChecks = checkRanker(checks);
  const checksFor = new Map(pulls.map((pull) => [pull, rankChecks(pull.change)]));
  const recall = (hits: Hits) => estimateRatio(pulls, hits, ({ raised }) => raised.size);

  const at = (k: number): AnticipationAt => {
    const skill: Hits = (pull) => among(pull, pull.ranked.slice(0, k));
    const frequent: Hits = (pull) => among(pull, byFrequency.slice(0, k));
    const catalogue: Hits = (pull) => {
      const top = (checksFor.get(pull) ?? []).slice(0, k);
      const isForeseen = ({ id, check }: Rule) =>
        top.some((each) => each === check || pull.checks?.get(id)?.includes(each));
      return rules.filter((rule) => pull.raised.has(rule.id) && isForeseen(rule)).length;
    };
    const chance: Hits = ({ raised }) => raised.size * Math.min(1, k / rules.length);
    const gainOver = (baseline: Hits) =>
      withVerdict(
        recall((pull) => skill(pull) - baseline(pull)),
        conclusive,
      );
    return {
      k,
      recall: {
        skill: recall(skill),
        frequent: recall(frequent),
        catalogue: recall(catalogue),
        chance: recall(chance),
      },
      differences: { frequent: gainOver(frequent), catalogue: gainOver(catalogue), chance: gainOver(chance) },
    };
  };
  return { pulls: pulls.length, raised: pulls.reduce((sum, { raised }) => sum + raised.size, 0), at: DEPTHS.map(at) };
}

function among({ raised }: JudgedPull, ids: string[]): number {
  return ids.filter((id) => raised.has(id)).length;
}

/** The best that the catalogue can do with no history: its checks' ids, by how their words match the change's. */
function checkRanker(catalogue: Check[]): (change: UnreviewedChange) => string[] {
  const checks = catalogue.filter(({ weight }) => weight > 0);
  const index = termIndex(checks.length);
  for (const [at, { title, why, lookFor, examples }] of checks.entries()) {
    index.add(at, prefixStems([title, why, ...lookFor, ...examples].join(" ")), 1);
  }
  return ({ title, files }) => {
    const cosines = index.cosines(prefixStems([title, ...files.flatMap(({ path, code }) => [path, code])].join(" ")));
    return checks
      .map(({ id }, at) => ({ id, cosine: cosines[at] ?? 0 }))
      .sort((a, b) => b.cosine - a.cosine)
      .map(({ id }) => id);
  };
}
