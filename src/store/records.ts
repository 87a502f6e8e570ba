import type { CommentKind } from "../vocabulary.js";

/** What the store holds, as plain data. Null means unknown. Times are written by `timestamp`. */

export interface PullRef {
  repo: string;
  number: number;
}

export interface Pull extends PullRef {
  title: string | null;
  author: string | null;
  state: "open" | "closed" | "merged" | null;
  createdAt: string | null;
  updatedAt: string | null;
  closedAt: string | null;
  mergedAt: string | null;
  url: string;
  labels: string[] | null;
  files: string[] | null;
  body: string | null;
  /** The commit of the base branch when the pull was last updated. */
  baseSha: string | null;
}

export interface ThreadState {
  repo: string;
  pull: number;
  /** The id of the thread's first comment. */
  threadId: string;
  resolved: boolean | null;
  outdated: boolean | null;
}

export interface Comment {
  repo: string;
  pull: number;
  kind: CommentKind;
  commentId: string;
  /** Inline comments only. */
  threadId: string | null;
  replyTo: string | null;
  /** The review that an inline comment was submitted with. */
  reviewId: string | null;
  /** Reviews only: APPROVED, CHANGES_REQUESTED, COMMENTED or DISMISSED. */
  reviewState: string | null;
  /** As REST spells it, with `[bot]`. Null for a deleted account. */
  author: string | null;
  authorType: string | null;
  association: string | null;
  isBot: boolean;
  /** Why a maintainer hid the comment, in lower case. */
  minimized: string | null;
  path: string | null;
  line: number | null;
  createdAt: string;
  updatedAt: string | null;
  url: string;
  body: string;
  hunk: string | null;
  /** Inline comments only: the commit that the reviewer was looking at. */
  originalCommitId: string | null;
}

export interface ThreadComment extends Comment {
  /** Whether its author has write access, by GitHub's last word. */
  canWrite: boolean | null;
  resolved: boolean | null;
  outdated: boolean | null;
}

/** A pull with its comments, oldest first. */
export interface PullHistory extends Pull {
  comments: ThreadComment[];
}
