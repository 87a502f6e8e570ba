import { newestFirst } from "../skill/count-evidence.js";
import type { Rule } from "../skill/skill-schema.js";

/** How a rule's threads ended, where the history shows it. */
export interface TeamRecord {
  accepted: number;
  disputed: number;
}

/** A team's habits change, and a review opens a skill with no more evidence than this. */
const THREADS_WEIGHED = 20;

export function recordOf({ evidence }: Rule): TeamRecord {
  const outcomes = newestFirst(evidence)
    .slice(0, THREADS_WEIGHED)
    .map(({ outcome }) => outcome);
  const count = (wanted: string) => outcomes.filter((outcome) => outcome === wanted).length;
  return { accepted: count("accepted"), disputed: count("disputed") };
}

/** The chance that an author does as the rule asks, by Laplace's rule of succession. */
export function uptakeOf(rule: Rule): number {
  const { accepted, disputed } = recordOf(rule);
  return (accepted + 1) / (accepted + disputed + 2);
}

/** Asked for on several pulls, and never argued with. */
export function isAlwaysInsistedOn(rule: Rule): boolean {
  const { accepted, disputed } = recordOf(rule);
  return accepted >= 3 && disputed === 0;
}

/** Argued down more often than done. */
export function isLetPass(rule: Rule): boolean {
  const { accepted, disputed } = recordOf(rule);
  return disputed >= 3 && disputed > accepted;
}
