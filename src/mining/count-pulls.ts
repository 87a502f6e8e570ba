import type { Pull } from "../store/records.js";
import type { Ask } from "./types.js";

/** The asks in which these were found, each once. */
export function asksOf(finds: { ask: Ask }[]): Ask[] {
  return [...new Set(finds.map(({ ask }) => ask))];
}

export function countPulls(asks: Ask[]): number {
  const pulls = new Set<Pull>();
  for (const { feedback } of asks) pulls.add(feedback.pull);
  return pulls.size;
}

/** Like `tally`, but a value counts once for each pull in whose asks it occurs. */
export function tallyByPull<T>(asks: Ask[], valuesOf: (ask: Ask) => T[]): [value: T, pulls: number][] {
  const pulls = new Map<T, Set<Pull>>();
  for (const ask of asks) {
    for (const value of valuesOf(ask)) {
      if (!pulls.get(value)?.add(ask.feedback.pull)) pulls.set(value, new Set([ask.feedback.pull]));
    }
  }
  return [...pulls].map(([value, { size }]): [T, number] => [value, size]).sort(([, a], [, b]) => b - a);
}
