import { tally } from "../collections.js";
import { discoverPatterns, startDiscovery } from "./discover-patterns.js";
import type { AskIndex } from "./index-asks.js";
import type { Catalogue, Check } from "./load-catalogue.js";
import { matchChecks } from "./match-checks.js";
import type { Pattern } from "./types.js";

/** Mining without a model. A convention says more than the check that its asks also match, so it takes them. */
export function findPatterns(index: AskIndex, catalogue: Catalogue): Pattern[] {
  const discovery = startDiscovery(index, catalogue);
  const { conventions, lessons } = discoverPatterns(discovery);
  const taken = new Set(conventions.flatMap(({ asks }) => asks));
  const rest = index.asks.filter((ask) => !taken.has(ask));
  const matched = new Map(matchChecks(rest, discovery).map((pattern) => [pattern.id, pattern]));
  const merged = conventions.map((convention) => {
    const twin = twinOf(convention, matched, catalogue);
    if (!twin) return convention;
    const others = matched.get(twin.id)?.asks ?? [];
    matched.delete(twin.id);
    return {
      ...convention,
      asks: [...convention.asks, ...others],
      check: twin.id,
      severity: twin.severity,
      why: `${twin.why} ${convention.why}`.trim(),
      lookFor: [...convention.lookFor, ...twin.lookFor],
      detectors: [...convention.detectors, ...twin.detectors],
    };
  });
  return [...merged, ...matched.values(), ...lessons];
}

/** The check that half of the convention's asks raise, if it is no catch-all and they are half of its own asks too. */
function twinOf({ asks }: Pattern, matched: Map<string, Pattern>, { checks }: Catalogue): Check | undefined {
  const [id = "", shared = 0] = tally(asks.flatMap((ask) => ask.checks.map((check) => check.id)))[0] ?? [];
  const isTwin = shared * 2 >= asks.length && shared >= (matched.get(id)?.asks.length ?? 0);
  return isTwin ? checks.find((check) => check.id === id && check.weight >= 1) : undefined;
}
