import {
  type Anticipation,
  BASELINES,
  type Backtest,
  type Coverage,
  type DetectorReplay,
  type Difference,
  type Estimate,
  type LearningCurve,
  type Recalls,
  type ReviewTrial,
} from "../../backtest/backtest-schema.js";
import { answerBacktest } from "./answer-backtest.js";
import { type Chart, percent } from "./chart.js";
import { presentProse } from "./present-prose.js";

const METHODS = {
  skill: { name: "The skill", color: "accent" },
  frequent: { name: "Most frequent rules", color: "second" },
  catalogue: { name: "A generic checklist", color: "third" },
  chance: { name: "Random rules", color: "fourth" },
};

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
    ...answerBacktest(backtest),
    coverage: coverage && presentCoverage(coverage, pulls),
    detectors: backtest.detectors && presentReplay(backtest.detectors),
    anticipation: anticipation && presentAnticipation(anticipation),
    curve: learningCurve && presentCurve(learningCurve),
    review: review && presentReview(review),
  };
}

/** The sides hold different numbers of pulls, so the bars are shares of them, all on one scale. */
function presentCoverage({ rules, share, ...coverage }: Coverage, { earlier, later }: Backtest["pulls"]) {
  const shareOf = (pulls: number, of: number) => pulls / Math.max(1, of);
  const peak = Math.max(
    ...rules.flatMap((rule) => [shareOf(rule.earlierPulls, earlier), shareOf(rule.laterPulls, later)]),
  );
  const side = (pulls: number, of: number) => ({
    pulls,
    share: percent(shareOf(pulls, of)),
    width: percent(shareOf(pulls, of) / (peak || 1)),
  });
  return {
    ...coverage,
    share: written(share),
    recurred: rules.filter(({ laterPulls }) => laterPulls > 0).length,
    rules: rules.map(({ title, earlierPulls, laterPulls }) => ({
      title: presentProse(title),
      sides: [side(earlierPulls, earlier), side(laterPulls, later)],
    })),
  };
}

function presentReplay({ rules, share, ...replay }: DetectorReplay) {
  const firing = rules.filter(({ fired }) => fired > 0).sort((a, b) => b.saved - a.saved);
  return {
    ...replay,
    share: written(share),
    rules: firing.map((rule) => ({ ...rule, title: presentProse(rule.title) })),
  };
}

function presentAnticipation({ pulls, raised, at }: Anticipation) {
  const methods = ["skill", ...BASELINES] as const;
  const chart: Chart = {
    type: "bar",
    shares: true,
    labels: at.map(({ k }) => `Top ${k}`),
    series: methods.map((method) => ({ ...METHODS[method], points: at.map(({ recall }) => recall[method]) })),
    description:
      "How often each way of picking had the raised rule among its top few. The table below holds the figures.",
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

function presentReview(trial: ReviewTrial) {
  const { model, pulls, skipped, comments, withSkill, withoutSkill, differences, maxFindings, kinds } = trial;
  const arms = [
    { name: "With the skill", color: "accent", ...withSkill },
    { name: "Without", color: "third", ...withoutSkill },
  ];
  const chart: Chart = {
    type: "bar",
    shares: true,
    labels: ["Human comments that a finding matched"],
    series: arms.map(({ name, color, recall }) => ({ name, color, points: [recall] })),
    description:
      "The share of people's comments that a finding matched, with and without the skill. The table below holds the figures.",
  };
  const decimal = (value: number) => value.toFixed(1);
  return {
    model,
    pulls: pulls.length,
    skipped: skipped.length,
    comments,
    maxFindings,
    // An older result does not say what was reviewed.
    finalPatches: kinds && pulls.filter(({ commit }) => commit === null).length,
    kinds: kinds && [
      ...presentKind("Invoke a convention of the project", kinds.conventions),
      ...presentKind("Ask for something else", kinds.others),
    ],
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

function presentKind(name: string, { comments, recall, difference }: Recalls) {
  const cells = [written(recall.withSkill), written(recall.withoutSkill), judged(difference)];
  return comments > 0 ? [{ name, comments, cells }] : [];
}
