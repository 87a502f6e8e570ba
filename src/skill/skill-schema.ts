import { z } from "zod";
import { COMMENT_KINDS, CONCERNS, OUTCOMES, RULE_KINDS, SEVERITIES } from "../vocabulary.js";
import { companionSchema } from "./companion-schema.js";
import { detectorSchema } from "./detector-schema.js";

/** rules.json. Fields beyond the documented core have defaults, so that a file written by hand loads too. */

export const FORMAT_VERSION = 1;

const strings = z.array(z.string()).default([]);
const count = z.number().int().nonnegative();

const evidenceSchema = z.object({
  repo: z.string(),
  pull: count,
  commentId: z.string(),
  url: z.string(),
  kind: z.enum(COMMENT_KINDS).optional(),
  path: z.string().optional(),
  createdAt: z.string().optional(),
  outcome: z.enum(OUTCOMES).optional(),
});
export type Evidence = z.infer<typeof evidenceSchema>;

const exampleSchema = evidenceSchema.extend({ quote: z.string(), hunk: z.string().optional() });
export type Example = z.infer<typeof exampleSchema>;

/** The score is the product of these; `note` says in words where a value came from. */
const scoreFactorSchema = z.object({ name: z.string(), value: z.number(), note: z.string() });
export type ScoreFactor = z.infer<typeof scoreFactorSchema>;

export const ruleSchema = z.object({
  id: z.string().min(1),
  /** An instruction, in one sentence. Code is in backticks. */
  title: z.string().min(1),
  concern: z.enum(CONCERNS),
  severity: z.enum(SEVERITIES),
  kind: z.enum(RULE_KINDS).default("issue"),
  origin: z.enum(["catalogue", "discovered", "model", "curated"]).default("curated"),
  /** The catalogue's check behind the rule. */
  check: z.string().optional(),
  /** The model that worded the rule. */
  model: z.string().optional(),
  why: z.string().default(""),
  lookFor: strings,
  /** What the fault looks like, as a noun phrase. */
  antiPattern: z.string().optional(),
  /** The helpers, flags and files that reviewers named, on several pulls, when they asked for this. */
  symbols: strings,
  /** Globs of where reviewers raise it; none means anywhere. */
  paths: strings,
  /** Word stems that set the rule's asks apart, for knowing it again in other words. */
  terms: strings,
  pullCount: count.default(0),
  reviewerCount: count.default(0),
  /** How many times more often it is raised in this category than in the other pulls. */
  lift: z.number().optional(),
  score: z.number().default(0),
  scoreFactors: z.array(scoreFactorSchema).default([]),
  detectors: z.array(detectorSchema).default([]),
  /** The few comments that are quoted, best first. */
  examples: z.array(exampleSchema).default([]),
  /** Every supporting comment. */
  evidence: z.array(evidenceSchema).default([]),
});
export type Rule = z.infer<typeof ruleSchema>;

/** One repository's share of the reviewed pulls, and the span of their feedback. */
const sourceSchema = z.object({
  repo: z.string(),
  pulls: count.default(0),
  comments: count.default(0),
  from: z.string().optional(),
  to: z.string().optional(),
});
export type Source = z.infer<typeof sourceSchema>;

/** What marks a change as this skill's. With none of the four, every change is. */
const routingSchema = z.object({ paths: strings, tags: strings, labels: strings, words: strings });
export type Routing = z.infer<typeof routingSchema>;

export const skillSchema = z.object({
  formatVersion: z.literal(FORMAT_VERSION),
  name: z.string(),
  category: z.string(),
  /** Mined from the invented sample: no command uses it without `--sample`. */
  sample: z.boolean().default(false),
  sources: z.array(sourceSchema).default([]),
  routing: routingSchema.prefault({}),
  /** What a reader should know before trusting it, such as a broadened selection. */
  warnings: strings,
  companions: z.array(companionSchema).default([]),
  /** In rank order. */
  rules: z.array(ruleSchema),
});
export type Skill = z.infer<typeof skillSchema>;
