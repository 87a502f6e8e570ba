import type { CommentKind } from "../../vocabulary.js";
import type { Store } from "../open-store.js";
import type { PullRef } from "../records.js";

/** The comments with this id. Each kind and each GitHub host numbers its own, so there can be several. */
export function commentsWithId(store: Store, commentId: string): (PullRef & { kind: CommentKind; url: string })[] {
  return store
    .prepare<[string], PullRef & { kind: CommentKind; url: string }>(
      "SELECT repo, pull AS number, kind, url FROM comments WHERE comment_id = ? ORDER BY repo, kind",
    )
    .all(commentId);
}
