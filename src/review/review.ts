import type { ChangedFile, Target } from "../change/change.js";
import { type Concern, SEVERITIES, type Severity, severityRank } from "../vocabulary.js";

/** A review, as `review --json` prints it. Its text is unescaped: each format makes it safe in its own way. */

export const MODES = ["standard", "self", "deep"] as const;
export type Mode = (typeof MODES)[number];

export type Verdict = "CONFIRMED" | "DOWNGRADED" | "QUESTION" | "DROP";

/** One problem that a review reports. In its prose, code is in backticks. */
export interface Finding {
  /** A mined rule's id, or the name of the built-in check, lens, dimension or gate. */
  ruleId: string;
  severity: Severity;
  blocking: boolean;
  /** Null for a finding about the change as a whole. */
  path: string | null;
  /** A line of the diff's new side. Null when the finding has no place in the hunks. */
  line: number | null;
  /** The last of its lines, where it has several. */
  endLine?: number;
  title: string;
  problem: string;
  /** The code, or the output, that shows it. Reports set it as code. */
  evidence: string;
  impact: string;
  fix: string;
  /** The whole of its lines, mended, with no final newline. Empty when the lines are to be deleted. */
  suggestion?: string;
  /** From 0 to 100. */
  confidence: number;
  verdict: Verdict;
  /** Addresses of earlier threads that asked for the same thing. */
  precedents: string[];
  source: "detector" | "companion" | "description" | "protected-path" | "precedent" | "model" | "gate" | "waiver";
  concern?: Concern;
  /** The skill that holds the rule. */
  skill?: string;
  /** What a reviewer wrote in one of the precedents. */
  quote?: { text: string; url: string };
  /** Further places in the change with the same fault. */
  alsoAt?: { path: string; line: number; endLine?: number; suggestion?: string }[];
  /** The input or state that brings the problem about. */
  trigger?: string;
  /** How it is known, such as "read in the code" or "reproduced". */
  evidenceKind?: string;
  /** The address of a comment on this pull that makes the same point. */
  alreadyRaised?: string;
}

/** A `precedent-ignore` comment, for one rule. */
export interface Waiver {
  ruleId: string;
  path: string;
  line: number;
  /** The change adds it. */
  added: boolean;
  hid: (Pick<Finding, "severity" | "blocking" | "title"> & { line: number })[];
}

export interface Refuted extends Pick<Finding, "ruleId" | "path" | "line" | "title"> {
  reason: string;
}

/** `detail` says what came of a check that ran, or why one did not run. */
export interface ReportedCheck {
  name: string;
  detail: string;
  /** The handoff tasks that it waits for. */
  tasks?: string[];
}

/** A rule that applies to the change and that no detector settles. */
export interface ChecklistItem {
  ruleId: string;
  skill: string;
  title: string;
  severity: Severity;
  pullCount: number;
  /** It is a convention or a lesson, and the change uses one of its names or touches one of its paths. */
  particular: boolean;
  precedents: string[];
}

/** A part of the report that a mode adds, such as self's purpose and completeness. */
export interface Section {
  title: string;
  /** Whether it stands before or after the findings. */
  place: "before" | "after";
  /** Paragraphs, parted by blank lines. */
  text?: string;
  items?: string[];
}

export interface Review {
  target: Target;
  mode: Mode;
  /** Set when the change was only explained, and not judged. */
  explanation?: true;
  /** False when a part could not finish; `checks.skipped` says which. */
  complete: boolean;
  files: Pick<ChangedFile, "path" | "status" | "added" | "deleted" | "skipped">[];
  /** The names of the skills that were applied. */
  skills: string[];
  /** Gravest first. */
  findings: Finding[];
  questions: Finding[];
  /** What `--max-findings` left out, the most wanted first. */
  omitted?: Finding[];
  /** Those that the change adds, and those that hid a finding. */
  waivers: Waiver[];
  refuted: Refuted[];
  checklist: ChecklistItem[];
  checks: { ran: ReportedCheck[]; skipped: ReportedCheck[] };
  sections: Section[];
  /** What could still be wrong, though nothing was found. */
  risks: string[];
  summary: string;
}

/** Risks that come from how the review was run, and not from the change. */
export const STANDING_RISKS = {
  noRules: "No mined rule was applied.",
  noModel: "Only mechanical checks ran: nothing has read the logic, its callers or its tests.",
};

export function blocks(severity: Severity): boolean {
  return severity === "critical" || severity === "high";
}

/** What `--fail-on` takes. */
export const THRESHOLDS = [...SEVERITIES, "blocking", "none"] as const;

export type Threshold = (typeof THRESHOLDS)[number];

/** What `--max-findings` left out counts too. */
export function meetsThreshold({ findings, questions, omitted = [] }: Review, threshold: Threshold): boolean {
  if (threshold === "none") return false;
  return [...findings, ...questions, ...omitted].some(({ severity, blocking }) =>
    threshold === "blocking" ? blocking : severityRank(severity) <= severityRank(threshold),
  );
}
