import type { Store } from "./open-store.js";
import type { Comment, Pull, ThreadState } from "./records.js";
import { historyWriter } from "./save-history.js";
import type { SyncedRepo } from "./sync-state.js";

/** A pull as GitHub has it now. */
export interface PullReading {
  pull: Pull;
  threads: ThreadState[];
  comments: Comment[];
  threadStates: string;
  /** The threads that open with a finding's marker. */
  marked: { threadId: string; nodeId: string }[];
  /** Whether each of its reviewers has write access. */
  access: Map<string, boolean>;
  /** Whether every comment was read, so that one which is missing has been deleted. */
  whole: boolean;
}

/**
 * The history writer merges, since no dump is an authority. GitHub is one, so whatever could win a merge against it is
 * cleared first. A comment whose text is unchanged keeps its row, and with that what mining made of it. Call this
 * inside a transaction.
 */
export function replacePulls(store: Store, repo: SyncedRepo, readings: PullReading[]): void {
  const writer = historyWriter(store);
  const clearPull = store.prepare(
    `UPDATE pull SET author = NULL, state = NULL, updated_at = NULL, closed_at = NULL, merged_at = NULL, body = NULL,
       labels = iif(@hasLabels, NULL, labels), files = iif(@hasFiles, NULL, files)
     WHERE repo_id = @id AND number = @number`,
  );
  const selectComments = store.prepare<[number, number], { id: number; key: string; body: string }>(
    "SELECT id, kind || comment_id AS key, body FROM comment WHERE repo_id = ? AND pull = ?",
  );
  const clearComment = store.prepare(
    `UPDATE comment SET reply_to = NULL, review_id = NULL, author = NULL, author_type = NULL, is_bot = 0,
       minimized = NULL, line = NULL, updated_at = NULL, hunk = NULL
     WHERE id = ?`,
  );
  const deleteComment = store.prepare("DELETE FROM comment WHERE id = ?");
  const deleteThreads = store.prepare(
    `DELETE FROM thread
     WHERE repo_id = @id AND thread_id IN (SELECT thread_id FROM comment WHERE repo_id = @id AND pull = @number)`,
  );
  const markThread = store.prepare(
    `INSERT INTO marked_thread (repo_id, thread_id, pull, node_id) VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET due = 1`,
  );
  const unmarkOthers = store.prepare(
    "DELETE FROM marked_thread WHERE repo_id = ? AND pull = ? AND thread_id NOT IN (SELECT value FROM json_each(?))",
  );

  for (const { pull, threads, comments, marked, whole } of readings) {
    const { number, labels, files } = pull;
    const bodies = new Map(comments.map(({ kind, commentId, body }) => [kind + commentId, body]));
    if (whole) deleteThreads.run({ id: repo.id, number });
    for (const { id, key, body } of selectComments.all(repo.id, number)) {
      if (bodies.get(key) === body) clearComment.run(id);
      else if (whole || bodies.has(key)) deleteComment.run(id);
    }
    clearPull.run({ id: repo.id, number, hasLabels: Number(labels !== null), hasFiles: Number(files !== null) });
    writer.savePull(pull);
    for (const thread of threads) writer.saveThread(thread);
    for (const comment of comments) writer.saveComment(comment);
    if (whole) unmarkOthers.run(repo.id, number, JSON.stringify(marked.map(({ threadId }) => threadId)));
    for (const { threadId, nodeId } of marked) markThread.run(repo.id, threadId, number, nodeId);
  }
}

/** For a pull that GitHub has removed. Call it inside a transaction. */
export function deletePull(store: Store, repo: SyncedRepo, number: number): void {
  const columns = { comment: "pull", thread: "pull", marked_thread: "pull", pull: "number", sync_pull: "number" };
  for (const [table, column] of Object.entries(columns)) {
    store.prepare(`DELETE FROM ${table} WHERE repo_id = ? AND ${column} = ?`).run(repo.id, number);
  }
}
