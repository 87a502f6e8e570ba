import type { Evidence } from "./skill-schema.js";

export function commentKey({ repo, pull, commentId }: Pick<Evidence, "repo" | "pull" | "commentId">): string {
  return `${repo.toLowerCase()}#${pull}/${commentId}`;
}

/** For comparing with what does not name its pull. A comment's id is unique in its repository. */
export function commentIdKey({ repo, commentId }: Pick<Evidence, "repo" | "commentId">): string {
  return `${repo.toLowerCase()} ${commentId}`;
}

export function pullKey({ repo, pull }: Pick<Evidence, "repo" | "pull">): string {
  return `${repo}#${pull}`;
}

export function countCitedPulls(evidence: Evidence[]): number {
  return new Set(evidence.map(pullKey)).size;
}

/** When the newest comment was written, or "". */
export function lastRaised(evidence: Evidence[]): string {
  return evidence.reduce((latest, { createdAt = "" }) => (createdAt > latest ? createdAt : latest), "");
}

export function newestFirst(evidence: Evidence[]): Evidence[] {
  return evidence
    .map((entry) => ({ entry, time: Date.parse(entry.createdAt ?? "") || 0 }))
    .sort((a, b) => b.time - a.time)
    .map(({ entry }) => entry);
}
