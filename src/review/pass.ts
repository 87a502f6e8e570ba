import type { Change, ChangedFile } from "../change/change.js";
import type { Rule, Skill } from "../skill/skill-schema.js";
import type { Finding, Mode, Refuted, ReportedCheck, Section } from "./review.js";

export interface SkillRule {
  rule: Rule;
  skill: Skill;
}

export interface PassContext {
  change: Change;
  mode: Mode;
  /** The change's files without the skipped ones. */
  files: ChangedFile[];
  /** The skills that apply to the change. */
  skills: Skill[];
  /** Their rules and lessons, once each, the likeliest to be raised first. */
  rules: SkillRule[];
  /** Whether the team has silenced a rule, a check or a lens. */
  isRejected(finding: { ruleId: string; precedents?: string[] }): boolean;
  /** What the earlier passes found, questions included. */
  found: Finding[];
}

export interface PassResult {
  /** Those of severity "question" become the review's questions. */
  findings?: Finding[];
  /** Entries of `found` that this pass has refuted, merged or replaced. */
  withdrawn?: Finding[];
  refuted?: Refuted[];
  ran?: ReportedCheck[];
  skipped?: ReportedCheck[];
  sections?: Section[];
  risks?: string[];
  /** Replaces the summary that is computed from the diff. */
  summary?: string;
  /** The pass could not finish; `skipped` says what is missing. */
  incomplete?: boolean;
}

/** One step of a review. An `IncompleteError` from `run` makes the review incomplete, and the other passes go on. */
export interface Pass {
  name: string;
  /** A model reads the code in this pass, so the report does not say that none did. */
  usesModel?: boolean;
  run(context: PassContext): PassResult | Promise<PassResult>;
}
