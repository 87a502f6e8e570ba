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
    `INSERT INTO reading
     SELECT id, ?, ?, ? FROM comment WHERE comment_id = ? AND kind = ? AND repo_id = (SELECT id FROM repo WHERE name = ?)
     ON CONFLICT DO UPDATE SET (dropped, concern, outcome) = (excluded.dropped, excluded.concern, excluded.outcome)
     WHERE (dropped, concern, outcome) IS NOT (excluded.dropped, excluded.concern, excluded.outcome)`,
  );
  store
    .transaction(() => {
      for (const { dropped, concern, outcome, commentId, kind, repo } of readings) {
        save.run(dropped, concern, outcome, commentId, kind, repo);
      }
    })
    .immediate();
}
