import type { Store } from "./open-store.js";

/** Everyone who wrote a pull or a comment, in lower case. */
export function listLogins(store: Store): string[] {
  return store
    .prepare(
      `SELECT lower(author) FROM pulls WHERE author IS NOT NULL
       UNION SELECT lower(author) FROM comments WHERE author IS NOT NULL AND NOT is_bot`,
    )
    .pluck()
    .all() as string[];
}
