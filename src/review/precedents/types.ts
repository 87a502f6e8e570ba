import type { PullRef } from "../../store/records.js";

/** A place in a change: a hunk, or a stretch of a file. Either part may be empty. */
export interface CodePlace {
  path: string;
  /** Source text, or diff lines with their +, - and space marks. */
  code: string;
}

export interface PrecedentSearch {
  /** Every stored repository when absent. */
  repos?: readonly string[];
  /** Only threads opened before this time. */
  before?: string;
  /** The pull under review, whose own threads are no precedent. */
  excludePull?: PullRef;
  /** For each place; 3 when absent. */
  limit?: number;
}

/** The comment with which a reviewer opened a thread. */
export interface PastThread {
  repo: string;
  pull: number;
  commentId: string;
  url: string;
  author: string | null;
  createdAt: string;
  path: string;
  line: number | null;
  body: string;
  /** The end of the hunk, where the commented line is. */
  hunk: string | null;
}

export interface Precedent extends PastThread {
  /** From 0 to 1. */
  similarity: number;
  /** Close enough to put to the author as a question. */
  close: boolean;
}
