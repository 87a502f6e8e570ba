import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { backtestSchema } from "../../../src/backtest/backtest-schema.js";
import { sum } from "../../../src/collections.js";
import { answerBacktest } from "../../../src/query/report/answer-backtest.js";
import { datePulls } from "../../../src/query/report/date-pulls.js";
import { divideTime, monthOfNumber } from "../../../src/query/report/divide-time.js";
import { folderNamer } from "../../../src/query/report/map-folders.js";
import { renderReport } from "../../../src/query/report/render-report.js";
import { comment, pull, storeOf } from "../../support/history.js";
import { history, inventedStore, releasedBacktest, skills } from "./invented.js";

describe("time", () => {
  const monthly = (first, counts) =>
    counts.flatMap((count, index) => Array(count).fill(monthOfNumber(first * 12 + index)));
  const divided = (months) => divideTime(months).periods.map(({ label, pulls }) => `${label}: ${pulls}`);

  it("takes the shortest unit that gives full periods, and gathers a sparse start", () => {
    expect(divided(monthly(2025, [20, 20, 0, 20]))).toEqual([
      "Jan 2025: 20",
      "Feb 2025: 20",
      "Mar 2025: 0",
      "Apr 2025: 20",
    ]);
    expect(divided(["0001-01", ...monthly(2025, Array(9).fill(4))])).toEqual([
      "to Q1 2025: 13",
      "Q2 2025: 12",
      "Q3 2025: 12",
    ]);
  });

  it("puts every pull in one of at most twelve periods", () => {
    const months = fc.array(fc.integer({ min: 2000 * 12, max: 2026 * 12 }).map(monthOfNumber), {
      maxLength: 400,
      size: "max",
    });
    const check = (all) => {
      const { periods } = divideTime(all);
      expect([sum(periods.map(({ pulls }) => pulls)), periods.length <= 12]).toEqual([all.length, true]);
    };
    fc.assert(fc.property(months, check), { seed: 1, numRuns: 50 });
  });

  it("counts as reviewed only merged pulls with feedback from before the skill's history ends", () => {
    const asked = () => [comment("Please add a unit test.")];
    const others = [pull(6, [comment("LGTM")]), pull(7, asked(), { state: "open" }), pull(300, asked())];
    expect(datePulls(storeOf([...history, ...others]), skills[0], []).size).toBe(61);
  });
});

it("splits a busy folder and keeps a quiet one whole", () => {
  const paths = ["a/x/1", "a/y/1", "a/y/2", "a/z/1", "a/1", "b/deep/er/1", "top", "c/1"];
  expect(paths.map(folderNamer(paths))).toEqual(["a/x/", "a/y/", "a/y/", "a/z/", "a/*", "b/", "/*", "c/"]);
});

describe("evidence", () => {
  const input = () => ({ store: inventedStore(), skills: [{ dir: "s", skill: skills[0] }], backtests: [] });
  const cited = (html) => html.split('class="comment cited"').length - 1;

  it("is cut from the rules that have the most, to fit, and the page says how much", () => {
    const whole = renderReport(input());
    expect([cited(whole), whole.includes("under 10 MB")]).toEqual([63, false]);
    const limit = Buffer.byteLength(whole) - 12_000;
    const cut = renderReport(input(), limit);
    expect(Buffer.byteLength(cut)).toBeLessThanOrEqual(limit);
    expect(cut.match(/\d+(?= more comments are left out)/g)).toEqual([String(63 - cited(cut))]);
    expect(cut).toContain(`${63 - cited(cut)} comments are left out`);
  });

  it("is linked, with no trend, where the database lacks it", () => {
    const html = renderReport({ ...input(), store: storeOf([]) });
    expect([cited(html), html.includes("<canvas")]).toEqual([63, false]);
    expect(html).toContain("The database does not hold this comment.");
  });
});

describe("the backtest's answer", () => {
  const answer = (fields) => answerBacktest(backtestSchema.parse({ ...releasedBacktest, ...fields })).answer;
  const { review, anticipation } = releasedBacktest;
  const judged = (verdict) => ({ value: 0, low: 0, high: 0, verdict });
  const trial = (verdict) => ({
    review: { ...review, differences: { ...review.differences, recall: judged(verdict) } },
  });

  it("follows the trial of reviews, where that has a verdict", () => {
    expect(answer(trial("worse"))).toMatch(/^No: with the skill/);
    expect(answer(trial("no difference shown"))).toMatch(/^Not clearly: .* could be chance\.$/);
    expect(answer(trial("too little history"))).toMatch(/^Probably: its rules describe 40%/);
  });

  it("claims nothing that the figures do not show", () => {
    const levelWith = (baseline) => {
      const level = (one) => ({
        ...one,
        differences: { ...one.differences, [baseline]: judged("no difference shown") },
      });
      return answer({ review: null, anticipation: { ...anticipation, at: anticipation.at.map(level) } });
    };
    expect(levelWith("catalogue")).toMatch(/^Not clearly: .* about as often as/);
    expect(levelWith("frequent")).toMatch(/^In part: .* no better than/);
    expect(answer({ review: null, conclusive: false })).toMatch(/^It is too early to say/);
    expect(answer({ review: null, coverage: null, anticipation: null })).toMatch(/^It is too early to say/);
  });
});
