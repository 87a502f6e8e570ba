import { z } from "zod";
import { ruleSchema } from "../skill/skill-schema.js";

/** What `backtest --json` prints, and `report --backtest` reads. Shares run from 0 to 1. */

const count = z.number().int().nonnegative();

/** A value with its 95% interval, from a bootstrap over pulls. */
const estimateSchema = z.object({ value: z.number(), low: z.number(), high: z.number() });

const differenceSchema = estimateSchema.extend({
  verdict: z.enum(["better", "worse", "no difference shown", "too little history"]),
});

const coverageSchema = z.object({
  /** Later feedback comments, and those that an earlier rule describes. */
  feedback: count,
  covered: count,
  share: estimateSchema,
  /** Who judged it, and how far that judge can be trusted, in a sentence. */
  judge: z.string(),
  /** In rank order. */
  rules: z.array(
    z.object({ id: z.string(), title: z.string(), earlierPulls: count, laterPulls: count, laterComments: count }),
  ),
});

export const BASELINES = ["frequent", "catalogue", "chance"] as const;

/** Of the rules that reviewers raised on later pulls, the share that each method had among its top `k`. */
const anticipationAtSchema = z.object({
  k: count,
  recall: z.record(z.enum(["skill", ...BASELINES]), estimateSchema),
  /** The skill's recall minus each baseline's. */
  differences: z.record(z.enum(BASELINES), differenceSchema),
});

const anticipationSchema = z.object({
  /** Later pulls on which a rule was raised, and the distinct pairs of pull and rule. */
  pulls: count,
  raised: count,
  at: z.array(anticipationAtSchema),
});

/** A skill mined from only the newest `pulls` before the split, tested on the same later pulls. */
const curvePointSchema = z.object({
  pulls: count,
  rules: count,
  coverage: estimateSchema,
  /** The share of all later feedback that one of the pull's top 5 rules describes. */
  anticipated: estimateSchema,
});

const learningCurveSchema = z.object({
  points: z.array(curvePointSchema),
  /** How much history is enough, in a sentence. */
  advice: z.string(),
});

const reviewArmSchema = z.object({
  /** The share of the human comments that a finding matched. */
  recall: estimateSchema,
  matched: count,
  findingsPerPull: estimateSchema,
  /** Of this run: the `cached` questions were paid for in an earlier one. */
  cost: z.object({ calls: count, inputTokens: count, outputTokens: count, cached: count.default(0) }),
});

/** The earlier rules' detectors, run on the code that later comments stand on. */
const replayCounts = { fired: count, saved: count };
const detectorReplaySchema = z.object({
  /** Later feedback comments, and those of them that have a hunk. */
  feedback: count,
  hunks: count,
  /** A detector `fired` on the commented lines; the comment was `saved` if it also raises that detector's rule. */
  ...replayCounts,
  /** `saved` of `feedback`. */
  share: estimateSchema,
  rules: z.array(z.object({ id: z.string(), title: z.string(), ...replayCounts })),
});

const pullRef = z.object({ repo: z.string(), pull: count });

const matchesSchema = z.object({ comments: count, withSkill: count, withoutSkill: count });

/** Both sides' recall on one kind of comment. */
const recallsSchema = matchesSchema.extend({
  recall: z.object({ withSkill: estimateSchema, withoutSkill: estimateSchema }),
  difference: differenceSchema,
});

const reviewTrialSchema = z.object({
  model: z.string(),
  /** The most findings that a side could make on a pull. This and the kinds are absent from an older result. */
  maxFindings: count.optional(),
  /** One call for each pull and side, of which one had the brief; otherwise standard reviews. */
  throughBrief: z.boolean().default(false),
  /** The comments as the judge sorted them. Those that ask for nothing are in no other count. */
  kinds: z.object({ conventions: recallsSchema, others: recallsSchema, noRequest: count }).optional(),
  /** Each pull's human comments, and how many of them each arm matched. */
  pulls: z.array(
    pullRef.extend({
      ...matchesSchema.shape,
      /** The commit that was reviewed; null for a final patch. */
      commit: z.string().nullable().default(null),
      /** The same counts, of the comments that invoke a convention. */
      conventions: matchesSchema.optional(),
    }),
  ),
  skipped: z.array(pullRef.extend({ reason: z.string() })),
  comments: count,
  withSkill: reviewArmSchema,
  withoutSkill: reviewArmSchema,
  /** With the skill, minus without. */
  differences: z.object({ recall: differenceSchema, findingsPerPull: estimateSchema }),
  /** Null when the reviewer matched nothing without the skill. */
  recallRatio: z.number().nullable(),
});

export const backtestSchema = z.object({
  category: z.string(),
  repos: z.array(z.string()),
  split: z.string(),
  /** Merged pulls of the category with feedback, on each side of the split. */
  pulls: z.object({ earlier: count, later: count }),
  /** False with too little history: `notes` says why, and no difference has a verdict. */
  conclusive: z.boolean(),
  notes: z.array(z.string()),
  /** Null when there is no rule, or nothing later to test on. */
  coverage: coverageSchema.nullable(),
  anticipation: anticipationSchema.nullable(),
  learningCurve: learningCurveSchema.nullable(),
  /** Null when no later comment has a hunk. */
  detectors: detectorReplaySchema.nullable().default(null),
  /** Null without `--review`. */
  review: reviewTrialSchema.nullable(),
  /** As in rules.json. */
  rules: z.array(ruleSchema),
});

export type Estimate = z.infer<typeof estimateSchema>;
export type Difference = z.infer<typeof differenceSchema>;
export type Coverage = z.infer<typeof coverageSchema>;
export type AnticipationAt = z.infer<typeof anticipationAtSchema>;
export type Anticipation = z.infer<typeof anticipationSchema>;
export type DetectorReplay = z.infer<typeof detectorReplaySchema>;
export type CurvePoint = z.infer<typeof curvePointSchema>;
export type LearningCurve = z.infer<typeof learningCurveSchema>;
export type ReviewArm = z.infer<typeof reviewArmSchema>;
export type ReviewTrial = z.infer<typeof reviewTrialSchema>;
export type Recalls = z.infer<typeof recallsSchema>;
export type Backtest = z.infer<typeof backtestSchema>;
