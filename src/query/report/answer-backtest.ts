import type { Anticipation, Backtest, Difference, ReviewTrial } from "../../backtest/backtest-schema.js";
import { plural } from "../../terminal/output.js";
import { percent } from "./chart.js";

/** About as many rules as a contributor reads before opening a pull. */
const RULES_READ = 5;

const OPENINGS: Record<Difference["verdict"], string> = {
  better: "Yes",
  worse: "No",
  "no difference shown": "Not clearly",
  "too little history": "It is too early to say",
};

const COMPARISONS: Record<Difference["verdict"], string> = {
  better: "more often than",
  worse: "less often than",
  "no difference shown": "about as often as",
  "too little history": "too few cases to set against how often",
};

/**
 * Whether the skill would have helped, in a sentence, and the other results in one each. A trial of reviews is the
 * most direct test, so it decides where there is one. Otherwise the answer rests on how well the skill foresaw requests.
 */
export function answerBacktest(backtest: Backtest) {
  const { pulls, coverage, anticipation, detectors, review } = backtest;
  const isTrialDecisive = review && review.differences.recall.verdict !== "too little history";
  const conventions = review?.kinds?.conventions;
  const findings = [
    conventions?.comments &&
      `Of the ${plural(conventions.comments, "comment")} that invoked a convention of the project, the model raised ${conventions.withSkill} with the skill and ${conventions.withoutSkill} without.`,
    coverage &&
      `Its rules describe ${coverage.covered} of the ${plural(coverage.feedback, "comment")} in which reviewers later asked for something.`,
    anticipation && describeForesight(anticipation),
    detectors &&
      `Its automatic checks, which need no model, would have saved reviewers ${detectors.saved} of ${plural(detectors.feedback, "comment")}.`,
    review &&
      !isTrialDecisive &&
      `Only ${plural(review.pulls.length, "pull")} could be reviewed with and without it, too few to judge by.`,
  ];
  const tooEarly = `${OPENINGS["too little history"]}: ${plural(pulls.earlier, "pull")} to learn from and ${pulls.later} to test on are too little history.`;
  const answer = isTrialDecisive ? answerByTrial(review) : (answerByForesight(backtest) ?? tooEarly);
  return { answer, findings: findings.filter(Boolean) };
}

function answerByTrial({ differences: { recall }, withSkill, withoutSkill }: ReviewTrial): string {
  const doubt = recall.verdict === "no difference shown" ? ", a gap that could be chance" : "";
  return `${OPENINGS[recall.verdict]}: with the skill, a model raised ${percent(withSkill.recall.value)} of what people went on to ask for, and without it ${percent(withoutSkill.recall.value)}${doubt}.`;
}

/** Foreseeing a request is not yet helping with it, so this never says a plain yes. */
function answerByForesight({ conclusive, coverage, anticipation }: Backtest): string | undefined {
  const differences = anticipation && topFew(anticipation)?.differences;
  if (!conclusive || !coverage || !differences) return undefined;
  const [generic, frequent] = [differences.catalogue.verdict, differences.frequent.verdict];
  const described = `its rules describe ${percent(coverage.share.value)} of what reviewers went on to ask for`;
  if (generic !== "better") {
    return `${OPENINGS[generic]}: ${described}, but it foresaw a request ${COMPARISONS[generic]} a generic checklist.`;
  }
  return frequent === "better"
    ? `Probably: ${described}, and it picked the right ones for a pull more often than a fixed list would.`
    : `In part: ${described}, but it picked them for a pull no better than a list of the most frequent ones would.`;
}

function describeForesight(anticipation: Anticipation): string | undefined {
  const top = topFew(anticipation);
  if (!top) return undefined;
  const { k, recall, differences } = top;
  return `When reviewers raised one of its rules, it was among the ${k} picked for that pull ${percent(recall.skill.value)} of the time: ${COMPARISONS[differences.frequent.verdict]} the ${k} most frequent rules were (${percent(recall.frequent.value)}).`;
}

function topFew({ at }: Anticipation) {
  return at.find(({ k }) => k >= RULES_READ) ?? at.at(-1);
}
