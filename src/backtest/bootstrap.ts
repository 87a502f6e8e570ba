import type { Difference, Estimate } from "./backtest-schema.js";

const RESAMPLES = 2000;
const SEED = 1;

/**
 * The ratio of two sums over pulls, with the middle 95% of its values when the pulls are drawn again with replacement.
 * Pulls are drawn whole, because the comments of one pull are not independent.
 */
export function estimateRatio<P>(pulls: readonly P[], part: (pull: P) => number, whole: (pull: P) => number): Estimate {
  const parts = pulls.map(part);
  const wholes = pulls.map(whole);
  const ratio = (choose: (turn: number) => number) => {
    let above = 0;
    let below = 0;
    for (let turn = 0; turn < pulls.length; turn++) {
      const at = choose(turn);
      above += parts[at] ?? 0;
      below += wholes[at] ?? 0;
    }
    return below === 0 ? 0 : above / below;
  };
  const random = seededRandom(SEED);
  const draw = () => Math.floor(random() * pulls.length);
  const values = Float64Array.from({ length: RESAMPLES }, () => ratio(draw)).sort();
  const tail = RESAMPLES * 0.025;
  return { value: round(ratio((turn) => turn)), low: round(values[tail] ?? 0), high: round(values.at(-tail - 1) ?? 0) };
}

/** A difference is paired by taking it within each pull: `part` is one method's hits minus the other's. */
export function withVerdict(difference: Estimate, conclusive: boolean): Difference {
  if (!conclusive) return { ...difference, verdict: "too little history" };
  if (difference.low > 0) return { ...difference, verdict: "better" };
  return { ...difference, verdict: difference.high < 0 ? "worse" : "no difference shown" };
}

/** The linear congruential generator of Numerical Recipes. Only its high bits, which are sound, decide a draw. */
function seededRandom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

function round(value: number): number {
  return Math.round(value * 10_000) / 10_000 || 0;
}
