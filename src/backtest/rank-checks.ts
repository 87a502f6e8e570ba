import type { Check } from "../mining/load-catalogue.js";
import type { UnreviewedChange } from "../review/precedents/anticipate-rules.js";
import { termIndex } from "../text/tf-idf.js";
import { prefixStems } from "../text/words.js";

/** The best that the catalogue can do with no history: its checks' ids, by how their words match the change's. */
export function checkRanker(catalogue: Check[]): (change: UnreviewedChange) => string[] {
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
