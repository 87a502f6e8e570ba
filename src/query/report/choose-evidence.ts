import { distinctBy } from "../../collections.js";
import type { Catalogue } from "../../mining/load-catalogue.js";
import { commentKey, newestFirst, pullKey } from "../../skill/count-evidence.js";
import type { Evidence, Rule } from "../../skill/skill-schema.js";
import type { Store } from "../../store/open-store.js";
import { evidenceReader } from "../show/show-rule.js";
import { supportingSentence } from "./find-support.js";
import { presentAbsent, presentThread, type ThreadView } from "./present-thread.js";

/** A thread on the page, with the `commentKey` of each comment that it shows as the rule's evidence. */
export interface CitedThread {
  view: ThreadView;
  cites: string[];
}

interface Room {
  bytes: number;
  sizeOf(view: ThreadView): number;
}

/**
 * Every thread of every rule, if they fit. The rules take one each in turn until the room is used, so that only those
 * with the most evidence lose any.
 */
export function chooseEvidence(rules: Rule[], store: Store, catalogue: Catalogue, { bytes, sizeOf }: Room) {
  const read = evidenceReader(store);
  const chosen = new Map<Rule, CitedThread[]>(rules.map((rule) => [rule, []]));
  const waiting = new Map(rules.map((rule) => [rule, threadsOf(rule, read, catalogue)]));
  let left = bytes;
  while (waiting.size > 0) {
    for (const [rule, threads] of waiting) {
      const { value: thread } = threads.next();
      const size = thread ? sizeOf(thread.view) : Number.POSITIVE_INFINITY;
      if (thread && size <= left) {
        left -= size;
        chosen.get(rule)?.push(thread);
      } else waiting.delete(rule);
    }
  }
  return chosen;
}

/** The quoted threads first, then the newest of each other pull, then the rest. */
function* threadsOf(
  rule: Rule,
  read: ReturnType<typeof evidenceReader>,
  catalogue: Catalogue,
): Generator<CitedThread, undefined> {
  const all: Evidence[] = [...rule.examples, ...newestFirst(rule.evidence)];
  const unshown = new Set(all.map(commentKey));
  const findSupport = (body: string, path: string | null) => supportingSentence(body, path, rule, catalogue);
  for (const evidence of [...rule.examples, ...distinctBy(all, pullKey), ...all]) {
    if (!unshown.has(commentKey(evidence))) continue;
    const thread = read(evidence);
    const keyOf = (commentId: string) => commentKey({ ...evidence, commentId });
    const cites = (thread?.comments ?? [evidence])
      .map(({ commentId }) => keyOf(commentId))
      .filter((key) => unshown.has(key));
    for (const key of cites) unshown.delete(key);
    const view = thread
      ? presentThread(thread, (id) => cites.includes(keyOf(id)), findSupport)
      : presentAbsent(evidence, findSupport);
    yield { view, cites };
  }
}
