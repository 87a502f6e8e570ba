import type { Store } from "./open-store.js";
import type { Comment, Pull, ThreadState } from "./records.js";

export interface HistoryWriter {
  savePull(pull: Pull): void;
  saveThread(thread: ThreadState): void;
  saveComment(comment: Comment): void;
}

const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]/u;

/** The newer record wins, and a value that it lacks is kept from the older. */
function merging(columns: string[]): string {
  const older = "excluded.updated_at < updated_at";
  return columns
    .map((name) => `${name} = iif(${older}, coalesce(${name}, excluded.${name}), coalesce(excluded.${name}, ${name}))`)
    .join(", ");
}

/** Upserts history. Call it inside a transaction. */
export function historyWriter(store: Store): HistoryWriter {
  const insertRepo = store.prepare("INSERT OR IGNORE INTO repo (name) VALUES (?)");
  const selectRepo = store.prepare("SELECT id FROM repo WHERE name = ?").pluck();
  const upsertPull = store.prepare(
    `INSERT INTO pull VALUES (@repoId, @number, @title, @author, @state, @createdAt, @updatedAt, @closedAt, @mergedAt,
       @url, @labels, @files, @body)
     ON CONFLICT DO UPDATE SET ${merging(["title", "author", "state", "created_at", "updated_at", "closed_at", "merged_at", "url", "labels", "files", "body"])}`,
  );
  const ensurePull = store.prepare("INSERT OR IGNORE INTO pull (repo_id, number, url) VALUES (?, ?, ?)");
  const upsertThread = store.prepare(
    `INSERT INTO thread VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
     SET resolved = coalesce(excluded.resolved, resolved), outdated = coalesce(excluded.outdated, outdated)`,
  );
  const upsertComment = store.prepare(
    `INSERT INTO comment VALUES (NULL, @repoId, @pull, @kind, @commentId, @threadId, @replyTo, @reviewId, @reviewState,
       @author, @authorType, @association, @isBot, @minimized, @path, @line, @createdAt, @updatedAt, @url, @unspaced,
       @body, @hunk)
     ON CONFLICT DO UPDATE SET ${merging(["thread_id", "reply_to", "review_id", "review_state", "author", "author_type", "association", "is_bot", "minimized", "path", "line", "updated_at", "url", "unspaced", "body", "hunk"])}`,
  );

  const repoId = (name: string) => (selectRepo.get(name) as number | undefined) ?? insertRepo.run(name).lastInsertRowid;
  const flag = (value: boolean | null) => (value === null ? null : Number(value));
  const list = (value: string[] | null) => value && JSON.stringify(value);

  return {
    savePull(pull) {
      upsertPull.run({ ...pull, repoId: repoId(pull.repo), labels: list(pull.labels), files: list(pull.files) });
    },
    saveThread({ repo, threadId, pull, resolved, outdated }) {
      upsertThread.run(repoId(repo), threadId, pull, flag(resolved), flag(outdated));
    },
    saveComment(comment) {
      const id = repoId(comment.repo);
      ensurePull.run(id, comment.pull, comment.url.replace(/#.*/, ""));
      const unspaced = flag(UNSPACED.test(comment.body));
      upsertComment.run({ ...comment, repoId: id, isBot: flag(comment.isBot), unspaced });
    },
  };
}
