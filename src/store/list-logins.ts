import type { Store } from "./open-store.js";

/** Everyone who wrote a pull or a comment, in lower case. */
export function listLogins(store: Store): string[] {
  return store
    .prepare(
      `SELECT lower(author) FROM pull WHERE author IS NOT NULL
       UNION SELECT lower(author) FROM (SELECT DISTINCT author COLLATE NOCASE AS author FROM comment WHERE NOT is_bot)
       WHERE author IS NOT NULL`,
    )
    .pluck()
    .all() as string[];
}
