import { describe, expect, it } from "vitest";
import { backtestSchema } from "../../src/backtest/backtest-schema.js";
import { judgePulls } from "../../src/backtest/judge-pulls.js";
import { measureAnticipation } from "../../src/backtest/measure-anticipation.js";
import { renderBacktest } from "../../src/backtest/render-backtest.js";
import { readReviewed } from "../../src/backtest/run-backtest.js";
import { loadCatalogue } from "../../src/mining/load-catalogue.js";
import { storedHistory } from "../../src/store/stored-history.js";
import { termsOf } from "../../src/text/extract-terms.js";
import { comment, pull, REPO, storeOf } from "../support/history.js";
import { rule, skill } from "../support/skill.js";
import { AREAS, areaPull, areaPulls, backtestOf, dayOf } from "./support.js";

describe("a long history", async () => {
  const novel = (n) => areaPull(n, [comment(`Could the ${n}th gizmo spin widdershins?`, { author: "visitor" })]);
  const result = await backtestOf([...areaPulls(1, 90), ...[91, 92, 93, 94, 95, 96].map(novel)]);

  it("holds out the newest quarter, and fits its schema", () => {
    expect(result).toMatchObject({ split: dayOf(73), pulls: { earlier: 72, later: 24 }, conclusive: true });
    expect(backtestSchema.parse(JSON.parse(JSON.stringify(result)))).toEqual(JSON.parse(JSON.stringify(result)));
    expect(result.rules.flatMap(({ evidence }) => evidence).every((each) => each.pull < 73)).toBe(true);
  });

  it("counts the later feedback that earlier rules describe, and each rule's recurrence", () => {
    expect(result.coverage).toMatchObject({ feedback: 30, covered: 24, share: { value: 0.8 } });
    const id = result.rules.find(({ check }) => check === "add-tests").id;
    expect(result.coverage.rules.find((rule) => rule.id === id)).toMatchObject({
      earlierPulls: 24,
      laterPulls: 8,
      laterComments: 8,
    });
  });

  it("ranks each later pull's own rule first, from its paths", () => {
    const history = storedHistory(storeOf(areaPulls(91, 93)), [REPO]);
    const judged = judgePulls(result.rules, readReviewed(history, history.pulls, loadCatalogue()));
    expect(judged.map(({ ranked, raised }) => raised.has(ranked[0]))).toEqual([true, true, true]);
  });

  it("traces a learning curve, and says how much history is enough", () => {
    expect(result.learningCurve.points.map(({ pulls }) => pulls)).toEqual([18, 36, 72]);
    expect(result.learningCurve.advice).toMatch(/^About 18 reviewed pulls are enough/);
  });

  it("shows the baselines and the judge in the terminal", () => {
    const text = renderBacktest(result);
    for (const part of ["24 of 30", "80.0%", "own matcher", "most frequent rules", "catalogue, no mining", "chance"]) {
      expect(text).toContain(part);
    }
  });
});

describe("anticipation", () => {
  const rules = Array.from({ length: 20 }, (_, n) => ({ id: `r${n}`, check: `c${n}`, pullCount: 20 - n }));
  const checks = rules.map(({ check }, n) => ({
    id: check,
    title: n === 9 ? "Zebra" : "Other",
    why: "",
    lookFor: [],
    examples: [],
    weight: 1,
  }));
  const judged = (raised) => ({
    change: { title: "Zebra", files: [] },
    raised: new Set(raised),
    ranked: ["r19", "r18", "r0", "r9"],
  });
  const pulls = Array.from({ length: 10 }, () => [judged(["r19", "r18", "r0"]), judged(["r9"])]).flat();

  it("scores the skill and each baseline on the same pulls", () => {
    const { raised, at } = measureAnticipation(rules, checks, pulls, true);
    const recalls = at.map(({ k, recall }) => [k, ...Object.values(recall).map(({ value }) => value)]);
    expect(raised).toBe(40);
    // k, skill, frequent, catalogue, chance
    expect(recalls).toEqual([
      [3, 0.75, 0.25, 0.5, 0.15],
      [5, 1, 0.25, 0.5, 0.25],
      [10, 1, 0.5, 0.5, 0.5],
    ]);
    expect(at[1].differences.frequent).toMatchObject({ value: 0.75, verdict: "better" });
  });

  it("is never shown a later pull's comments, their paths or their hunks", () => {
    const later = pull(1, [comment(AREAS[0].ask, { path: "seen.py", hunk: "+seen" })], { files: null, title: "Tidy" });
    const history = storedHistory(storeOf([later]), [REPO]);
    expect(readReviewed(history, history.pulls, loadCatalogue())[0].change).toEqual({ title: "Tidy", files: [] });
  });
});

describe("too little history", () => {
  it("says so and gives no verdict", async () => {
    const { conclusive, notes, anticipation, learningCurve } = await backtestOf(areaPulls(1, 16));
    expect(conclusive).toBe(false);
    expect(notes[0]).toMatch(/^Too little history.*there are 12 and 4/);
    const verdicts = anticipation.at.flatMap(({ differences }) =>
      Object.values(differences).map(({ verdict }) => verdict),
    );
    expect(new Set(verdicts)).toEqual(new Set(["too little history"]));
    expect(learningCurve.advice).toMatch(/too little/);
  });

  it.each([1, 99])("measures nothing with a split on day %d, outside it", async (day) => {
    const result = await backtestOf(areaPulls(1, 8), { split: dayOf(day) });
    expect(result).toMatchObject({ conclusive: false, coverage: null, anticipation: null, learningCurve: null });
    expect(renderBacktest(result)).not.toMatch(/NaN|%/);
  });
});

it("places pulls that are known only from their comments by the first of them", async () => {
  const unknown = areaPulls(1, 12).map((each) => ({ ...each, state: null, title: null, mergedAt: null, files: null }));
  expect(await backtestOf(unknown)).toMatchObject({
    split: dayOf(10),
    pulls: { earlier: 9, later: 3 },
    coverage: { covered: 3 },
  });
});

it("says that a model's rules are undercounted, and credits the catalogue with the same requests", async () => {
  const terms = termsOf("magic number named constant");
  const mined = skill([rule("constants", [1, 2], { origin: "model", terms })], { to: dayOf(2) });
  const named = (n) => pull(n, [comment(`${AREAS[2].ask} See step ${n}.`)], { title: "Name a magic number constant" });
  const pulls = [...areaPulls(1, 9), ...[10, 11, 12].map(named)];
  const { notes, anticipation } = await backtestOf(pulls, { skill: mined, split: dayOf(10) });
  expect(notes).toContainEqual(expect.stringContaining("undercounted"));
  expect(anticipation.at[0].recall.catalogue.value).toBe(1);
  expect((await backtestOf(pulls)).notes).not.toContainEqual(expect.stringContaining("undercounted"));
});
