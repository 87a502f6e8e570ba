import { describe, expect, it } from "vitest";
import { estimateRatio, withVerdict } from "../../src/backtest/bootstrap.js";

const mean = (values) =>
  estimateRatio(
    values,
    (value) => value,
    () => 1,
  );

describe("the bootstrap", () => {
  it("agrees with the textbook interval of a proportion, every time", () => {
    const coins = Array.from({ length: 400 }, (_, n) => n % 2);
    const { value, low, high } = mean(coins);
    const margin = 1.96 * Math.sqrt(0.25 / 400);
    expect(value).toBe(0.5);
    expect(low).toBeCloseTo(0.5 - margin, 2);
    expect(high).toBeCloseTo(0.5 + margin, 2);
    expect(mean(coins)).toEqual({ value, low, high });
  });

  it("draws whole pulls, so that many comments on few pulls give a wide interval", () => {
    const pulls = [0, 100, 0, 100];
    expect(
      estimateRatio(
        pulls,
        (hits) => hits,
        () => 100,
      ),
    ).toEqual({ value: 0.5, low: 0, high: 1 });
  });

  it("gives a verdict only where the interval leaves out zero and the history suffices", () => {
    const verdict = (values, conclusive = true) => withVerdict(mean(values), conclusive).verdict;
    expect(verdict([1, 2, 1, 3])).toBe("better");
    expect(verdict([-1, -2, -1, -3])).toBe("worse");
    expect(verdict([0, 0, 0, 5])).toBe("no difference shown");
    expect(verdict([1, 2, 1, 3], false)).toBe("too little history");
  });
});
