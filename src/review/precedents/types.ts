import type { PastThread, ThreadScope } from "../../store/precedents.js";

/** A place in a change: a hunk, or a stretch of a file. Either part may be empty. */
export interface CodePlace {
  path: string;
  /** Source text, or diff lines with their +, - and space marks. */
  code: string;
}

export interface PrecedentSearch extends ThreadScope {
  /** For each place; 3 when absent. */
  limit?: number;
  /** Leaves out the threads that are not close, which is much quicker. */
  closeOnly?: boolean;
}

export interface Precedent extends PastThread {
  /** From 0 to 1. */
  similarity: number;
  /** Close enough to put to the author as a question. */
  close: boolean;
  /** Of a close precedent: the line of the place's `code` that it is about, counted from 0. */
  codeLine?: number;
}
