import { discoverPatterns } from "./discover-patterns.js";
import type { AskIndex } from "./index-asks.js";
import type { Catalogue } from "./load-catalogue.js";
import { matchChecks } from "./match-checks.js";
import type { Pattern } from "./types.js";

/** A check of this weight describes one request, not a family of them. */
const NARROW = 1.2;

/** Mining without a model. A house rule says more than the general check that its asks also match, so it takes them. */
export function findPatterns(index: AskIndex, catalogue: Catalogue): Pattern[] {
  const { conventions: discovered, lessons } = discoverPatterns(index, catalogue);
  const taken = new Set(discovered.flatMap(({ asks }) => asks));
  const rest = index.asks.filter((ask) => !taken.has(ask));
  const general = matchChecks(rest, index, catalogue).filter((check) => {
    const house = discovered.find((rule) => restates(rule, check));
    if (house) absorb(house, check);
    return !house;
  });
  return [...discovered, ...general, ...lessons];
}

/** Most of the house rule's asks raise this narrow check, and they are twice the check's others: it is one rule. */
function restates(house: Pattern, check: Pattern): boolean {
  if ((check.weight ?? 1) < NARROW) return false;
  const shared = house.asks.filter((ask) => ask.checks.some(({ id }) => id === check.check)).length;
  return shared * 2 > house.asks.length && shared >= 2 * check.asks.length;
}

function absorb(house: Pattern, { asks, why, lookFor, detectors }: Pattern): void {
  house.asks = [...house.asks, ...asks];
  house.why ||= why;
  if (house.detectors.length === 0) Object.assign(house, { lookFor, detectors });
}
