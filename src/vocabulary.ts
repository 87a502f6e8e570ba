export const CONCERNS = [
  "correctness",
  "tests",
  "performance",
  "api",
  "architecture",
  "error-handling",
  "documentation",
  "security",
  "style",
] as const;
export type Concern = (typeof CONCERNS)[number];

/** Gravest first. */
export const SEVERITIES = ["critical", "high", "medium", "low", "question"] as const;
export type Severity = (typeof SEVERITIES)[number];

/** 0 for the gravest. */
export function severityRank(severity: Severity): number {
  return SEVERITIES.indexOf(severity);
}

export const RULE_KINDS = ["issue", "suggestion", "approval", "domain"] as const;

/**
 * A convention is peculiar to the project: a capable newcomer would not follow it unprompted. General advice fits any
 * project. A lesson is a fact about one place, which a maintainer stated once and the author took up.
 */
export const NATURES = ["convention", "general", "lesson"] as const;
export type Nature = (typeof NATURES)[number];

export const COMMENT_KINDS = ["inline", "review", "conversation"] as const;
export type CommentKind = (typeof COMMENT_KINDS)[number];

/** How a thread ended: the author agreed or the code changed; the author pushed back; nobody can tell. */
export const OUTCOMES = ["accepted", "disputed", "unknown"] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** Why mining did not keep a comment as feedback. */
export type DropReason = "bot" | "author" | "denied" | "generated" | "chatter";

export const BACKENDS = ["none", "anthropic", "openai-compatible", "claude", "codex", "handoff"] as const;
export type BackendName = (typeof BACKENDS)[number];

export const DEFAULT_REPOS = ["vllm-project/vllm", "vllm-project/vllm-omni"] as const;

/** Starts the hidden marker on everything that precedent posts, so that mining never learns from its own output. */
export const OWN_MARKER = "<!-- precedent";
