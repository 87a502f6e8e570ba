import type { CommentKind, Concern, DropReason, Outcome } from "../vocabulary.js";
import type { Store } from "./open-store.js";

/** What mining made of one comment: feedback with a concern and an outcome, or a reason to drop it. */
export interface Reading {
  repo: string;
  kind: CommentKind;
  commentId: string;
  dropped: DropReason | null;
  concern: Concern | null;
  outcome: Outcome | null;
}

export function saveReadings(store: Store, readings: Iterable<Reading>): void {
  const save = store.prepare(
    `INSERT OR REPLACE INTO reading
     SELECT comment.id, ?, ?, ? FROM comment JOIN repo ON repo.id = repo_id
     WHERE comment_id = ? AND kind = ? AND repo.name = ?`,
  );
  store
    .transaction(() => {
      for (const { dropped, concern, outcome, commentId, kind, repo } of readings) {
        save.run(dropped, concern, outcome, commentId, kind, repo);
      }
    })
    .immediate();
}
