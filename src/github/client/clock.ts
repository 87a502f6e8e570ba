import { setTimeout } from "node:timers/promises";

export interface Clock {
  now(): number;
  sleep(ms: number): Promise<void>;
  /** The least time between the starts of two requests. */
  spacingMs: number;
}

export const realClock: Clock = {
  now: Date.now,
  sleep: (ms) => setTimeout(ms),
  // GitHub's secondary limit is 2,000 queries a minute.
  spacingMs: 30,
};

export function describeDuration(ms: number): string {
  const minutes = Math.round(ms / 60_000);
  if (ms < 90_000) return `${Math.ceil(ms / 1000)} s`;
  return minutes < 90 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
