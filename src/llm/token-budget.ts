import { IncompleteError } from "../errors.js";

export interface Reservation {
  /** The most that the answer may take. */
  maxTokens: number;
  settle(spentTokens: number): void;
}

/** Holds back the most that each call in flight can cost, so that concurrent calls cannot pass the limit together. */
export function tokenBudget(limit: number, answerTokens: number) {
  let left = limit;
  const inFlight = new Set<Promise<void>>();

  return async function reserve(input: number, expectedOutput: number): Promise<Reservation> {
    while (left < input + answerTokens && inFlight.size > 0) await Promise.race(inFlight);
    const maxTokens = Math.min(answerTokens, left - input);
    if (maxTokens < Math.min(expectedOutput, answerTokens)) {
      throw new IncompleteError(
        `The next call would pass the budget of ${limit.toLocaleString("en-US")} tokens. ` +
          "Raise --llm-budget and run the command again.",
      );
    }
    left -= input + maxTokens;
    let release = () => {};
    const call = new Promise<void>((resolve) => {
      release = resolve;
    });
    inFlight.add(call);
    return {
      maxTokens,
      settle(spentTokens) {
        left += input + maxTokens - spentTokens;
        inFlight.delete(call);
        release();
      },
    };
  };
}
