import type { Rule } from "../skill/skill-schema.js";

/** What `backtest --json` prints. Shares run from 0 to 1. */

/** A value with its 95% interval, from a bootstrap over pulls. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
}

export interface Difference extends Estimate {
  verdict: "better" | "worse" | "no difference shown" | "too little history";
}

export interface Coverage {
  /** Later feedback comments, and those that an earlier rule describes. */
  feedback: number;
  covered: number;
  share: Estimate;
  /** Who judged it, and how far that judge can be trusted, in a sentence. */
  judge: string;
  /** In rank order. */
  rules: { id: string; title: string; earlierPulls: number; laterPulls: number; laterComments: number }[];
}

export const BASELINES = ["frequent", "catalogue", "chance"] as const;
export type Baseline = (typeof BASELINES)[number];

/** Of the rules that reviewers raised on later pulls, the share that each method had among its top `k`. */
export interface AnticipationAt {
  k: number;
  recall: Record<"skill" | Baseline, Estimate>;
  /** The skill's recall minus each baseline's. */
  differences: Record<Baseline, Difference>;
}

export interface Anticipation {
  /** Later pulls on which a rule was raised, and the distinct pairs of pull and rule. */
  pulls: number;
  raised: number;
  at: AnticipationAt[];
}

/** A skill mined from only the newest `pulls` before the split, tested on the same later pulls. */
export interface CurvePoint {
  pulls: number;
  rules: number;
  coverage: Estimate;
  /** The share of all later feedback that one of the pull's top 5 rules describes. */
  anticipated: Estimate;
}

export interface LearningCurve {
  points: CurvePoint[];
  /** How much history is enough, in a sentence. */
  advice: string;
}

export interface ReviewArm {
  /** The share of the human comments that a finding matched. */
  recall: Estimate;
  matched: number;
  findingsPerPull: Estimate;
  cost: { calls: number; inputTokens: number; outputTokens: number };
}

export interface ReviewTrial {
  model: string;
  pulls: { repo: string; pull: number; comments: number; withSkill: number; withoutSkill: number }[];
  skipped: { repo: string; pull: number; reason: string }[];
  comments: number;
  withSkill: ReviewArm;
  withoutSkill: ReviewArm;
  /** With the skill, minus without. */
  differences: { recall: Difference; findingsPerPull: Estimate };
  /** Null when the reviewer matched nothing without the skill. */
  recallRatio: number | null;
}

export interface Backtest {
  category: string;
  repos: string[];
  split: string;
  /** Merged pulls of the category with feedback, on each side of the split. */
  pulls: { earlier: number; later: number };
  /** False with too little history: `notes` says why, and no difference has a verdict. */
  conclusive: boolean;
  notes: string[];
  /** Null when there is no rule, or nothing later to test on. */
  coverage: Coverage | null;
  anticipation: Anticipation | null;
  learningCurve: LearningCurve | null;
  /** Null without `--review`. */
  review: ReviewTrial | null;
  /** As in rules.json. */
  rules: Rule[];
}
