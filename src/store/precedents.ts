import type { Store } from "./open-store.js";

export function threadsOnPath(store: Store, path: string, before: string) {
  return store
    .prepare(
      `SELECT repo, pull, comment_id AS commentId, url, author, created_at AS createdAt, path, line, body, hunk
       FROM comments WHERE path = ? AND reply_to IS NULL AND NOT is_bot AND created_at < ? ORDER BY created_at DESC`,
    )
    .all(path, before);
}
