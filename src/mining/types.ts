import type { MiningSettings } from "../config/mining-settings.js";
import type { Category } from "../config/resolve-category.js";
import type { Model } from "../llm/model.js";
import type { Rule, Skill } from "../skill/skill-schema.js";
import type { Pull, ThreadComment } from "../store/records.js";
import type { Reading } from "../store/save-readings.js";
import type { Concern, Outcome, Severity } from "../vocabulary.js";
import type { FeedbackReader } from "./open-reader.js";
import type { SuggestedEdit } from "./read/read-edits.js";

/** A single thing that a piece of feedback wants. */
export interface Ask {
  feedback: Feedback;
  /** In the reviewer's words, without quoted replies, logs or tables. */
  text: string;
  /** What the comment itself says, where `text` stands for a suggestion block or a "ditto". */
  quote?: string;
  /** What the comment's suggestion blocks change. Only its first ask has them. */
  edits?: SuggestedEdit[];
  /** The same text. A sentence `directs` when it says what to do or not to do. */
  sentences: { text: string; stance: "directs" | "questions" | "states" }[];
  /** The catalogue's checks that it raises, best first. */
  checks: { id: string; strength: number }[];
}

/** A human reviewer's comment that wants something changed or explained. */
export interface Feedback {
  pull: Pull;
  comment: ThreadComment;
  /** The comments of its thread in order, itself included. */
  thread: ThreadComment[];
  asks: Ask[];
  concern: Concern;
  outcome: Outcome;
  /** The reviewer requested changes on this pull. */
  changesRequested: boolean;
  nit: boolean;
  /** The cues found no ask in it, and it is kept only for a model to judge. */
  doubtful: boolean;
}

/** Asks for one thing, with its wording. Counts, rank and links are computed from the asks when it becomes a rule. */
export interface Pattern
  extends Pick<
    Rule,
    "title" | "concern" | "kind" | "nature" | "area" | "origin" | "why" | "lookFor" | "contrast" | "detectors"
  > {
  /** The rule's id: lower case with hyphens. */
  id: string;
  /** The most representative first. */
  asks: Ask[];
  /** Where severity starts, before outcomes move it. */
  severity: Severity;
  /** The title to use when reviewers keep naming things, which stand in for `{names}`. */
  naming?: string;
  antiPattern?: string;
  /** The names that the rule is about, where the finder knows them. Otherwise they are counted in the asks. */
  symbols?: string[];
  check?: string;
  model?: string;
  /** From 0 to 1: how sure the finder is that the asks share one request. */
  confidence?: number;
  /** The weight of its check: above 1 for a narrow request, below 1 for a catch-all. */
  weight?: number;
  /** Why each detector that a model wrote for it was not kept. */
  droppedDetectors?: string[];
}

export interface MineRequest {
  /** The skill's name. */
  name: string;
  category: Category;
  /** Bounds on when a pull was merged. No comment written after `until` is read. */
  since?: string;
  until?: string;
  /** With `packs` resolved to paths that can be opened. */
  settings: MiningSettings;
  sample?: boolean;
  /** Finds the patterns, in place of the catalogue and word clustering. */
  model?: Model;
  /** Pass the same map with each request on one history, and no pull is read twice. */
  readers?: Map<string, FeedbackReader>;
  onProgress?(status: string): void;
}

export interface Mined {
  /** Before identities and curation. Undefined when no merged pull has feedback. */
  skill: Skill | undefined;
  /** The rules that just missed a place in a full skill. */
  runnersUp: Rule[];
  /** For `saveReadings`. */
  readings: Reading[];
  /** What this run has to say that is no part of the skill. */
  notes?: string[];
}
