import { isDeepStrictEqual } from "node:util";
import { mergeComments, mergePulls } from "./merge-records.js";
import type { Store } from "./open-store.js";
import type { Comment, Pull, ThreadState } from "./records.js";

export type Saved = "added" | "updated" | "unchanged";

export interface HistoryWriter {
  savePull(pull: Pull): Saved;
  saveThread(thread: ThreadState): void;
  saveComment(comment: Comment): Saved;
}

type RepoId = (name: string) => number;

/** Merges records into the store. Make one inside each transaction: it remembers rows that a rollback takes away. */
export function historyWriter(store: Store): HistoryWriter {
  const repoId = repoIds(store);
  return {
    savePull: pullSaver(store, repoId),
    saveThread: threadSaver(store, repoId),
    saveComment: commentSaver(store, repoId),
  };
}

/** GitHub links every reply to its thread's first comment, but some dumps link it to the reply before. */
export function joinReplyChains(store: Store): void {
  const parentsThread = `(SELECT thread_id FROM comment parent
    WHERE parent.comment_id = comment.thread_id AND parent.kind = 'inline' AND parent.repo_id = comment.repo_id)`;
  const climb = store.prepare(
    `UPDATE comment SET thread_id = ${parentsThread} WHERE reply_to IS NOT NULL AND thread_id <> ${parentsThread}`,
  );
  // Each pass halves a chain. The bound ends the loop for replies that answer each other.
  for (let pass = 0; pass < 16 && climb.run().changes > 0; pass++);
}

function repoIds(store: Store): RepoId {
  const select = store.prepare<[string], number>("SELECT id FROM repo WHERE name = ?").pluck();
  const insert = store.prepare("INSERT INTO repo (name) VALUES (?)");
  const ids = new Map<string, number>();
  return (name) => {
    const id = ids.get(name) ?? select.get(name) ?? Number(insert.run(name).lastInsertRowid);
    ids.set(name, id);
    return id;
  };
}

const flag = (value: boolean | null) => (value === null ? null : Number(value));
const list = (value: string[] | null) => value && JSON.stringify(value);
const slots = (columns: string) => columns.replace(/\w+/g, "?");

const PULL_COLUMNS =
  "title, author, state, created_at, updated_at, closed_at, merged_at, url, labels, files, body, base_sha";

// biome-ignore format: in the order of the columns
const pullValues = (p: Pull) =>
  [p.title, p.author, p.state, p.createdAt, p.updatedAt, p.closedAt, p.mergedAt, p.url, list(p.labels), list(p.files), p.body,
    p.baseSha];

function pullSaver(store: Store, repoId: RepoId): HistoryWriter["savePull"] {
  const select = store.prepare(
    `SELECT title, author, state, created_at AS createdAt, updated_at AS updatedAt, closed_at AS closedAt,
       merged_at AS mergedAt, url, labels, files, body, base_sha AS baseSha
     FROM pull WHERE repo_id = ? AND number = ?`,
  );
  const find = (pull: Pull): Pull | undefined => {
    const row = select.get(repoId(pull.repo), pull.number) as Record<"labels" | "files", string | null> | undefined;
    return row && { ...pull, ...row, labels: JSON.parse(row.labels ?? "null"), files: JSON.parse(row.files ?? "null") };
  };
  const write = store.prepare(
    `INSERT OR REPLACE INTO pull (repo_id, number, ${PULL_COLUMNS}) VALUES (?, ?, ${slots(PULL_COLUMNS)})`,
  );
  return (pull) => {
    const stored = find(pull);
    const values = pullValues(stored ? mergePulls(stored, pull) : pull);
    if (stored && isDeepStrictEqual(values, pullValues(stored))) return "unchanged";
    write.run(repoId(pull.repo), pull.number, ...values);
    return stored?.title || stored?.state ? "updated" : "added";
  };
}

function threadSaver(store: Store, repoId: RepoId): HistoryWriter["saveThread"] {
  const upsert = store.prepare(
    `INSERT INTO thread VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
     SET resolved = coalesce(excluded.resolved, resolved), outdated = coalesce(excluded.outdated, outdated)`,
  );
  return ({ repo, threadId, pull, resolved, outdated }) => {
    upsert.run(repoId(repo), threadId, pull, flag(resolved), flag(outdated));
  };
}

const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]/u;

/** A hunk ends at the commented line: this many characters hold that line and the one or two before. */
const INDEXED_CODE = 120;

const COMMENT_COLUMNS = `pull, thread_id, reply_to, review_id, review_state, author, author_type, association, is_bot,
  minimized, path, line, created_at, updated_at, url, unspaced, body, hunk, original_commit_id`;

// biome-ignore format: in the order of the columns
const commentValues = (c: Comment) =>
  [c.pull, c.threadId, c.replyTo, c.reviewId, c.reviewState, c.author, c.authorType, c.association, flag(c.isBot),
    c.minimized, c.path, c.line, c.createdAt, c.updatedAt, c.url, flag(UNSPACED.test(c.body)), c.body, c.hunk,
    c.originalCommitId];

function commentSaver(store: Store, repoId: RepoId): HistoryWriter["saveComment"] {
  const ensurePull = store.prepare("INSERT OR IGNORE INTO pull (repo_id, number, url) VALUES (?, ?, ?)");
  const insert = store.prepare(
    `INSERT INTO comment (comment_id, kind, repo_id, ${COMMENT_COLUMNS}) VALUES (?, ?, ?, ${slots(COMMENT_COLUMNS)})
     ON CONFLICT DO NOTHING`,
  );
  const index = store.prepare("INSERT INTO comment_text (rowid, body) VALUES (?, ?)");
  const indexCode = store.prepare("INSERT INTO commented_code (rowid, code) VALUES (?, ?)");
  const merge = commentMerger(store);
  let lastPull = "";
  return (comment) => {
    const repo = repoId(comment.repo);
    const pull = `${repo}#${comment.pull}`;
    if (pull !== lastPull) ensurePull.run(repo, comment.pull, comment.url.replace(/#.*/s, ""));
    lastPull = pull;
    const { changes, lastInsertRowid } = insert.run(comment.commentId, comment.kind, repo, ...commentValues(comment));
    if (changes === 0) return merge(repo, comment);
    index.run(lastInsertRowid, comment.body);
    if (comment.path !== null && comment.replyTo === null && !comment.isBot) {
      indexCode.run(lastInsertRowid, comment.hunk?.slice(-INDEXED_CODE) ?? comment.body.slice(0, INDEXED_CODE));
    }
    return "added";
  };
}

function commentMerger(store: Store): (repo: number, comment: Comment) => Saved {
  const select = store.prepare(
    `SELECT id, pull, thread_id AS threadId, reply_to AS replyTo, review_id AS reviewId, review_state AS reviewState,
       author, author_type AS authorType, association, is_bot AS isBot, minimized, path, line, created_at AS createdAt,
       updated_at AS updatedAt, url, body, hunk, original_commit_id AS originalCommitId
     FROM comment WHERE comment_id = ? AND kind = ? AND repo_id = ?`,
  );
  const update = store.prepare(`UPDATE comment SET (${COMMENT_COLUMNS}) = (${slots(COMMENT_COLUMNS)}) WHERE id = ?`);
  return (repo, comment) => {
    const row = select.get(comment.commentId, comment.kind, repo) as Partial<Comment> & { id: number };
    const stored = { ...comment, ...row, isBot: Boolean(row.isBot) };
    const values = commentValues(mergeComments(stored, comment));
    if (isDeepStrictEqual(values, commentValues(stored))) return "unchanged";
    update.run(values, row.id);
    return "updated";
  };
}
