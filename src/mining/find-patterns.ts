import { discoverPatterns } from "./discover-patterns.js";
import type { AskIndex } from "./index-asks.js";
import type { Catalogue } from "./load-catalogue.js";
import { matchChecks } from "./match-checks.js";
import type { Pattern } from "./types.js";

/** Mining without a model. A house rule says more than the general check that its asks also match, so it takes them. */
export function findPatterns(index: AskIndex, catalogue: Catalogue): Pattern[] {
  const discovered = discoverPatterns(index, catalogue);
  const taken = new Set(discovered.flatMap(({ asks }) => asks));
  const rest = index.asks.filter((ask) => !taken.has(ask));
  return [...discovered, ...matchChecks(rest, index, catalogue)];
}
