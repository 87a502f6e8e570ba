import { z } from "zod";
import { BACKENDS, COMMENT_KINDS, CONCERNS, NATURES, OUTCOMES, RULE_KINDS, SEVERITIES } from "../vocabulary.js";
import { companionSchema } from "./companion-schema.js";
import { detectorSchema } from "./detector-schema.js";

/** rules.json. Fields beyond the documented core have defaults, so that a file written by hand loads too. */

export const FORMAT_VERSION = 1;

/** The first rules of a skill are its Quick Checklist. */
export const CHECKLIST_SIZE = 15;

/** From this many pulls on, a rule is a habit of the team. */
export const ESTABLISHED_PULLS = 5;

const strings = z.array(z.string()).default([]);
const count = z.number().int().nonnegative();

const evidenceSchema = z.object({
  repo: z.string(),
  pull: count,
  commentId: z.union([z.string(), count.transform(String)]),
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
  /** Read it with `natureOf`, since a file may leave it out. */
  nature: z.enum(NATURES).optional(),
  /** The part of the code that it concerns, as a heading. */
  area: z.string().optional(),
  origin: z.enum(["catalogue", "discovered", "model", "curated"]).default("curated"),
  /** The catalogue's check behind the rule. */
  check: z.string().optional(),
  /** The model that worded the rule. */
  model: z.string().optional(),
  why: z.string().default(""),
  lookFor: strings,
  /** What the fault looks like, as a noun phrase. */
  antiPattern: z.string().optional(),
  /** A few lines that drew the request, and the same lines mended. */
  contrast: z.object({ wrong: z.string(), right: z.string() }).optional(),
  /** The checkout's guides that state it already: none for an unwritten rule. Absent when no checkout was read. */
  statedIn: z.array(z.string()).optional(),
  /** Those of its symbols that the checkout lacks, as after a renaming. */
  missingNames: z.array(z.string()).optional(),
  /** The helpers, flags and files that reviewers named, on several pulls, when they asked for this. */
  symbols: strings,
  /** Globs of where reviewers raise it; none means anywhere. */
  paths: strings,
  /** Word stems that set the rule's asks apart, for knowing it again in other words. */
  terms: strings,
  /** Traits of a change, each with the logarithm of how much more often reviewers then raise the rule. */
  triggers: z.record(z.string(), z.number()).optional(),
  pullCount: count.default(0),
  reviewerCount: count.default(0),
  /** How many times more often it is raised in this category than in the other pulls. */
  lift: z.number().optional(),
  score: z.number().default(0),
  scoreFactors: z.array(scoreFactorSchema).default([]),
  detectors: z.array(detectorSchema).default([]),
  /** What curation.yaml did to it. */
  decisions: z.array(z.enum(["accepted", "edited", "merged", "added", "narrowed", "trimmed", "pinned"])).optional(),
  /** It first appeared while the team required acceptance. */
  needsAcceptance: z.boolean().optional(),
  /** The comment in which a maintainer dictated it, with `/precedent remember`. */
  taughtIn: z.string().optional(),
  /** The rejected rule that this one says in other words. */
  resembles: z.string().optional(),
  /** Where the history ended when mining last found it. Set while it is carried over from an earlier skill. */
  fadingSince: z.string().optional(),
  retired: z.object({ cause: z.enum(["evidence", "checkout"]), reason: z.string() }).optional(),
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

const routingSchema = z.object({ paths: strings, tags: strings, labels: strings, words: strings });

/** A rule as it was mined or added, where `rules` holds it changed or not at all. Undoing a decision starts from here. */
const setAsideSchema = z.object({
  status: z.enum(["rejected", "pending", "retired", "merged", "replaced"]),
  reason: z.string(),
  /** Its place among the mined rules, from 0. */
  position: count,
  rule: ruleSchema,
});
export type SetAside = z.infer<typeof setAsideSchema>;

/** A rule that the team kept dismissing: it is left out of `folder`, or with none it is muted. */
const quietingSchema = z.object({
  id: z.string(),
  folder: z.string().optional(),
  /** How many of its latest findings were acted on or dismissed, and the dismissed ones. */
  answered: count,
  threads: strings,
});
export type Quieting = z.infer<typeof quietingSchema>;

/** What `refresh` needs to mine the skill again. It holds no path, login or remote address. */
const settingsSchema = z.object({
  repos: z.array(z.string()),
  since: z.string().optional(),
  until: z.string().optional(),
  /** A config defined the category; without that config, `routing` does. */
  customCategory: z.boolean().optional(),
  llm: z.object({ backend: z.enum(BACKENDS), model: z.string().optional(), url: z.string().optional() }).optional(),
  /** The config's keys that shaped the skill and cannot be recorded here. */
  configKeys: strings,
});
export type SkillSettings = z.infer<typeof settingsSchema>;

export const skillSchema = z.object({
  formatVersion: z.literal(FORMAT_VERSION),
  name: z.string(),
  category: z.string(),
  /** As prose names the category. */
  title: z.string().optional(),
  /** Mined from the invented sample: no command uses it without `--sample`. */
  sample: z.boolean().default(false),
  sources: z
    .array(z.preprocess((source) => (typeof source === "string" ? { repo: source } : source), sourceSchema))
    .default([]),
  settings: settingsSchema.optional(),
  routing: routingSchema.prefault({}),
  /** What a reader should know before trusting it, such as a broadened selection. */
  warnings: strings,
  /** Set when the model's budget let it read only `read` of the history's `of` threads. */
  threadsRead: z.object({ read: count, of: count }).optional(),
  companions: z.array(companionSchema).default([]),
  /** In rank order. */
  rules: z.array(ruleSchema),
  /** Each has the shape of a rule, with its place in `paths`. */
  lessons: z.array(ruleSchema).default([]),
  setAside: z.array(setAsideSchema).optional(),
  /** The rejected ids that are not of rules, such as `similar-feedback` or a lens's. */
  silenced: z.array(z.string()).optional(),
  quieted: z.array(quietingSchema).optional(),
  /** The `/precedent ignore` comments that wait for a decision. */
  askedToIgnore: z.array(z.object({ id: z.string(), url: z.string() })).optional(),
  /** Of each Markdown file as it was rendered, for noticing hand edits. */
  checksums: z.record(z.string(), z.string()).optional(),
  /** The same, leaving out what a formatter changes. */
  fingerprints: z.record(z.string(), z.string()).optional(),
});
export type Skill = z.infer<typeof skillSchema>;
