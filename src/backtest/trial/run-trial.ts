import type { Change } from "../../change/change.js";
import { sum } from "../../collections.js";
import { allAnswers } from "../../llm/failures.js";
import type { Model, Usage } from "../../llm/model.js";
import type { Finding } from "../../review/review.js";
import type { Comment } from "../../store/records.js";
import type { Recalls, ReviewArm, ReviewTrial } from "../backtest-schema.js";
import { estimateRatio, withVerdict } from "../bootstrap.js";
import type { TrialPull, TrialPulls } from "./choose-pulls.js";
import { judgeFindings } from "./judge-findings.js";
import { type CommentSort, sortComments } from "./sort-comments.js";

/** One way of reviewing. Each has a model object of its own, which counts its cost. */
export interface Arm {
  model: Model;
  /** The most wanted first. */
  review(change: Change): Promise<Finding[]>;
}

export interface Trial {
  withSkill: Arm;
  withoutSkill: Arm;
  judge: Model;
  maxFindings: number;
  throughBrief: boolean;
}

/** With fewer pulls, a bootstrap's interval is too narrow to believe. */
const MIN_TRIAL_PULLS = 10;

type Side = "withSkill" | "withoutSkill";
type Judged = TrialPull & Record<Side, Comment[]> & { findings: number };
type Matches = Record<Side | "comments", number>;

export async function runTrial({ chosen, skipped }: TrialPulls, trial: Trial): Promise<ReviewTrial> {
  // The models serve every category of a run, and their counts run on.
  const before = { withSkill: trial.withSkill.model.usage(), withoutSkill: trial.withoutSkill.model.usage() };
  // No task shows a human comment until every review is in.
  const reviewed = await allAnswers(chosen.map((pull) => reviewTwice(pull, trial)));
  const [sorts, judged] = await allAnswers([
    sortComments(
      trial.judge,
      chosen.flatMap(({ comments }) => comments),
    ),
    allAnswers(reviewed.map((each) => judgePull(each, trial.judge))),
  ]);

  const matchesIn = (pull: Judged, ...wanted: CommentSort[]): Matches => {
    const count = (comments: Comment[]) =>
      comments.filter((each) => wanted.some((sort) => sorts.get(each) === sort)).length;
    return { comments: count(pull.comments), withSkill: count(pull.withSkill), withoutSkill: count(pull.withoutSkill) };
  };
  const recallsOn = (...wanted: CommentSort[]) => recallsOf(judged.map((pull) => matchesIn(pull, ...wanted)));
  const all = recallsOn("convention", "other");
  const arm = (side: Side): ReviewArm => ({
    recall: all.recall[side],
    matched: all[side],
    findingsPerPull: estimateRatio(
      judged,
      ({ findings }) => findings,
      () => 1,
    ),
    cost: costBetween(before[side], trial[side].model.usage()),
  });
  return {
    model: trial.withSkill.model.nameOf(),
    maxFindings: trial.maxFindings,
    throughBrief: trial.throughBrief,
    pulls: judged.map((each) => ({
      repo: each.pull.repo,
      pull: each.pull.number,
      commit: each.change.target.head,
      ...matchesIn(each, "convention", "other"),
      conventions: matchesIn(each, "convention"),
    })),
    skipped,
    comments: all.comments,
    withSkill: arm("withSkill"),
    withoutSkill: arm("withoutSkill"),
    differences: { recall: all.difference, findingsPerPull: { value: 0, low: 0, high: 0 } },
    recallRatio: all.withoutSkill === 0 ? null : Math.round((100 * all.withSkill) / all.withoutSkill) / 100,
    kinds: { conventions: recallsOn("convention"), others: recallsOn("other"), noRequest: recallsOn("none").comments },
  };
}

/** More findings are the easy way to more recall, so the side that has more keeps only as many as the other. */
async function reviewTwice(pull: TrialPull, { withSkill, withoutSkill }: Trial) {
  const both = await allAnswers([withSkill.review(pull.change), withoutSkill.review(pull.change)]);
  const findings = Math.min(...both.map(({ length }) => length));
  return { ...pull, findings, reviews: both.map((review) => review.slice(0, findings)) };
}

async function judgePull(pull: TrialPull & { findings: number; reviews: Finding[][] }, judge: Model): Promise<Judged> {
  const [withSkill = [], withoutSkill = []] = await judgeFindings(judge, pull.comments, pull.reviews);
  return { ...pull, withSkill, withoutSkill };
}

function recallsOf(all: Matches[]): Recalls {
  const pulls = all.filter(({ comments }) => comments > 0);
  const total = (name: keyof Matches) => sum(pulls.map((pull) => pull[name]));
  const recall = (hits: (pull: Matches) => number) => estimateRatio(pulls, hits, ({ comments }) => comments);
  return {
    comments: total("comments"),
    withSkill: total("withSkill"),
    withoutSkill: total("withoutSkill"),
    recall: { withSkill: recall((pull) => pull.withSkill), withoutSkill: recall((pull) => pull.withoutSkill) },
    difference: withVerdict(
      recall((pull) => pull.withSkill - pull.withoutSkill),
      pulls.length >= MIN_TRIAL_PULLS,
    ),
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
