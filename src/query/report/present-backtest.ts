import {
  type Anticipation,
  BASELINES,
  type Backtest,
  type Coverage,
  type Difference,
  type Estimate,
  type LearningCurve,
  type ReviewTrial,
} from "../../backtest/backtest-schema.js";
import type { Chart } from "./chart.js";
import { presentProse } from "./present-thread.js";

const METHODS = {
  skill: { name: "The skill", color: "accent" },
  frequent: { name: "Most frequent rules", color: "second" },
  catalogue: { name: "Catalogue, unmined", color: "third" },
  chance: { name: "Chance", color: "fourth" },
};

const percent = (share: number) => `${Math.round(share * 100)}%`;
const points = (share: number) => `${share < 0 ? "−" : "+"}${Math.abs(share * 100).toFixed(1)}`;

function written({ value, low, high }: Estimate, write = percent) {
  return { value: write(value), interval: write(low) === write(high) ? "" : `${write(low)} to ${write(high)}` };
}

function judged(difference: Difference) {
  return { ...written(difference, points), verdict: difference.verdict };
}

export function presentBacktest(backtest: Backtest) {
  const { category, repos, split, pulls, conclusive, notes, coverage, anticipation, learningCurve, review } = backtest;
  return {
    category,
    repos: repos.join(", "),
    split: split.slice(0, 10),
    pulls,
    conclusive,
    notes,
    coverage: coverage && presentCoverage(coverage),
    anticipation: anticipation && presentAnticipation(anticipation),
    curve: learningCurve && presentCurve(learningCurve),
    review: review && presentReview(review),
  };
}

function presentCoverage({ rules, share, ...coverage }: Coverage) {
  const peak = (key: "earlierPulls" | "laterPulls") => Math.max(1, ...rules.map((rule) => rule[key]));
  return {
    ...coverage,
    share: written(share),
    recurred: rules.filter(({ laterPulls }) => laterPulls > 0).length,
    rules: rules.map(({ title, earlierPulls, laterPulls }) => ({
      title: presentProse(title),
      sides: [
        { pulls: earlierPulls, width: percent(earlierPulls / peak("earlierPulls")) },
        { pulls: laterPulls, width: percent(laterPulls / peak("laterPulls")) },
      ],
    })),
  };
}

function presentAnticipation({ pulls, raised, at }: Anticipation) {
  const methods = ["skill", ...BASELINES] as const;
  const chart: Chart = {
    type: "bar",
    shares: true,
    labels: at.map(({ k }) => `Top ${k}`),
    series: methods.map((method) => ({ ...METHODS[method], points: at.map(({ recall }) => recall[method]) })),
    description: "The share of raised rules that each method anticipated. The table below holds the figures.",
  };
  return {
    pulls,
    raised,
    chart,
    recalls: methods.map((method) => ({
      name: METHODS[method].name,
      cells: at.map(({ recall }) => written(recall[method])),
    })),
    leads: BASELINES.map((baseline) => ({
      name: METHODS[baseline].name,
      cells: at.map(({ differences }) => judged(differences[baseline])),
    })),
  };
}

function presentCurve({ points: steps, advice }: LearningCurve) {
  const chart: Chart = {
    type: "line",
    shares: true,
    xTitle: "Pulls mined",
    labels: steps.map(({ pulls }) => String(pulls)),
    series: [
      { name: "Described by any rule", color: "accent", points: steps.map(({ coverage }) => coverage) },
      { name: "By one of the pull's top 5", color: "second", points: steps.map(({ anticipated }) => anticipated) },
    ],
    description: steps
      .map(
        (step) =>
          `${step.pulls} pulls: ${percent(step.coverage.value)} described, ${percent(step.anticipated.value)} anticipated`,
      )
      .join("; "),
  };
  return { advice, chart };
}

function presentReview({ model, pulls, skipped, comments, withSkill, withoutSkill, differences }: ReviewTrial) {
  const arms = [
    { name: "With the skill", color: "accent", ...withSkill },
    { name: "Without", color: "third", ...withoutSkill },
  ];
  const chart: Chart = {
    type: "bar",
    shares: true,
    labels: ["Human comments that a finding matched"],
    series: arms.map(({ name, color, recall }) => ({ name, color, points: [recall] })),
    description: "Recall with and without the skill. The table below holds the figures.",
  };
  const decimal = (value: number) => value.toFixed(1);
  return {
    model,
    pulls: pulls.length,
    skipped: skipped.length,
    comments,
    chart,
    arms: arms.map(({ name, recall, findingsPerPull, cost }) => ({
      name,
      cells: [written(recall), written(findingsPerPull, decimal)],
      calls: cost.calls,
      cached: cost.cached,
      tokens: (cost.inputTokens + cost.outputTokens).toLocaleString("en-US"),
    })),
    differences: [judged(differences.recall), written(differences.findingsPerPull, decimal)],
  };
}
