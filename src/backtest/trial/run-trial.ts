import type { Change } from "../../change/change.js";
import { allAnswers } from "../../llm/failures.js";
import type { Model, Usage } from "../../llm/model.js";
import type { Finding } from "../../review/review.js";
import type { ReviewArm, ReviewTrial } from "../backtest-schema.js";
import { estimateRatio, withVerdict } from "../bootstrap.js";
import type { TrialPull, TrialPulls } from "./choose-pulls.js";
import { judgeFindings } from "./judge-findings.js";

/** One way of reviewing. Each has a model object of its own, which counts its cost. */
export interface Arm {
  model: Model;
  review(change: Change): Promise<Finding[]>;
}

export interface Trial {
  withSkill: Arm;
  withoutSkill: Arm;
  judge: Model;
}

/** With fewer pulls, a bootstrap's interval is too narrow to believe. */
export const MIN_TRIAL_PULLS = 10;

type Side = "withSkill" | "withoutSkill";
type Result = TrialPull & Record<Side, { findings: number; matched: number }>;

export async function runTrial({ chosen, skipped }: TrialPulls, trial: Trial): Promise<ReviewTrial> {
  // The models serve every category of a run, and their counts run on.
  const before = { withSkill: trial.withSkill.model.usage(), withoutSkill: trial.withoutSkill.model.usage() };
  const results = await allAnswers(chosen.map((pull) => tryPull(pull, trial)));
  const recall = (hits: (result: Result) => number) => estimateRatio(results, hits, ({ comments }) => comments.length);
  const perPull = (count: (result: Result) => number) => estimateRatio(results, count, () => 1);
  const arm = (side: Side): ReviewArm => {
    return {
      recall: recall((result) => result[side].matched),
      matched: results.reduce((sum, result) => sum + result[side].matched, 0),
      findingsPerPull: perPull((result) => result[side].findings),
      cost: costBetween(before[side], trial[side].model.usage()),
    };
  };
  const [withSkill, withoutSkill] = [arm("withSkill"), arm("withoutSkill")];
  const gain = recall((result) => result.withSkill.matched - result.withoutSkill.matched);
  return {
    model: trial.withSkill.model.nameOf(),
    pulls: results.map((result) => ({
      repo: result.pull.repo,
      pull: result.pull.number,
      comments: result.comments.length,
      withSkill: result.withSkill.matched,
      withoutSkill: result.withoutSkill.matched,
    })),
    skipped,
    comments: results.reduce((sum, { comments }) => sum + comments.length, 0),
    withSkill,
    withoutSkill,
    differences: {
      recall: withVerdict(gain, results.length >= MIN_TRIAL_PULLS),
      findingsPerPull: perPull((result) => result.withSkill.findings - result.withoutSkill.findings),
    },
    recallRatio: withoutSkill.matched === 0 ? null : Math.round((100 * withSkill.matched) / withoutSkill.matched) / 100,
  };
}

function costBetween(before: Usage, after: Usage): ReviewArm["cost"] {
  return {
    calls: after.calls - before.calls,
    inputTokens: after.inputTokens - before.inputTokens,
    outputTokens: after.outputTokens - before.outputTokens,
    cached: after.cached - before.cached,
  };
}

async function tryPull(pull: TrialPull, { withSkill, withoutSkill, judge }: Trial): Promise<Result> {
  const [aided, unaided] = await allAnswers([withSkill.review(pull.change), withoutSkill.review(pull.change)]);
  const [aidedHits = 0, unaidedHits = 0] = await judgeFindings(judge, pull.comments, [aided, unaided]);
  return {
    ...pull,
    withSkill: { findings: aided.length, matched: aidedHits },
    withoutSkill: { findings: unaided.length, matched: unaidedHits },
  };
}
