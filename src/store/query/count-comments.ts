import type { CommentKind, Concern, DropReason } from "../../vocabulary.js";
import type { Store } from "../open-store.js";
import { type CommentFilter, filterCondition } from "./comment-filter.js";

/** `unread` is a person's comment that mining has not read. */
export type Fate = "feedback" | DropReason | "unread";

export interface CommentCount {
  repo: string;
  kind: CommentKind;
  fate: Fate;
  comments: number;
}

export interface FeedbackRow {
  repo: string;
  pull: number;
  /** YYYY-MM. */
  month: string;
  path: string | null;
  concern: Concern;
}

export function countComments(store: Store, filter: CommentFilter): CommentCount[] {
  const [condition, ...values] = filterCondition(store, filter);
  return store
    .prepare<unknown[], CommentCount>(
      `SELECT (SELECT name FROM repo WHERE id = c.repo_id) AS repo, kind, count(*) AS comments,
         CASE WHEN is_bot THEN 'bot' WHEN reading.comment IS NULL THEN 'unread' ELSE coalesce(dropped, 'feedback') END AS fate
       FROM comment c LEFT JOIN reading ON reading.comment = c.id
       WHERE ${condition} GROUP BY +c.repo_id, kind, fate`,
    )
    .all(...values);
}

export function listFeedback(store: Store, filter: CommentFilter): FeedbackRow[] {
  const [condition, ...values] = filterCondition(store, filter);
  return store
    .prepare<unknown[], FeedbackRow>(
      `SELECT repo.name AS repo, pull, substr(created_at, 1, 7) AS month, path, concern
       FROM reading CROSS JOIN comment c ON c.id = reading.comment JOIN repo ON repo.id = c.repo_id
       WHERE dropped IS NULL AND NOT is_bot AND ${condition}`,
    )
    .all(...values);
}
