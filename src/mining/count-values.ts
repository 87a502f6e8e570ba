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
  return new Set(asks.map(({ feedback }) => feedback.pull)).size;
}

/** Like `tally`, but a value counts once for each pull in whose asks it occurs. */
export function tallyByPull<T>(asks: Ask[], valuesOf: (ask: Ask) => T[]): [value: T, pulls: number][] {
  const byPull = groupBy(asks, ({ feedback }) => feedback.pull);
  return tally([...byPull.values()].flatMap((group) => [...new Set(group.flatMap(valuesOf))]));
}
