import type { Pull } from "../store/records.js";
import type { Ask } from "./types.js";

/** Each value with its count, the commonest first, and of equals the earliest. */
export function tally<T>(values: Iterable<T>): [value: T, count: number][] {
  const counts = new Map<T, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a);
}

export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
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
