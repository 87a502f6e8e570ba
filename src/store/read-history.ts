import type { Store } from "./open-store.js";
import type { Pull, PullHistory, PullRef, ThreadComment } from "./records.js";

const PULL_COLUMNS = `repo, pull AS number, title, author, state, created_at AS createdAt, updated_at AS updatedAt,
  closed_at AS closedAt, merged_at AS mergedAt, url, labels, files, body`;

type PullRow = Omit<Pull, "labels" | "files"> & { labels: string | null; files: string | null };
type Flags = "isBot" | "resolved" | "outdated";
type CommentRow = Omit<ThreadComment, Flags> & Record<Flags, number | null>;

function toPull(row: PullRow): Pull {
  return { ...row, labels: JSON.parse(row.labels ?? "null"), files: JSON.parse(row.files ?? "null") };
}

function toComment(row: CommentRow): ThreadComment {
  const flag = (value: number | null) => (value === null ? null : value === 1);
  return { ...row, isBot: row.isBot === 1, resolved: flag(row.resolved), outdated: flag(row.outdated) };
}

export function listRepos(store: Store): string[] {
  return store.prepare("SELECT name FROM repo ORDER BY name").pluck().all() as string[];
}

/** A repository's pulls, by number. */
export function listPulls(store: Store, repo: string): Pull[] {
  const rows = store.prepare(`SELECT ${PULL_COLUMNS} FROM pulls WHERE repo = ? ORDER BY pull`).all(repo);
  return (rows as PullRow[]).map(toPull);
}

export function findPull(store: Store, { repo, number }: PullRef): Pull | undefined {
  const row = store.prepare(`SELECT ${PULL_COLUMNS} FROM pulls WHERE repo = ? AND pull = ?`).get(repo, number);
  return row ? toPull(row as PullRow) : undefined;
}

/** Adds each pull's comments, one pull at a time, so that a long history need not be in memory at once. */
export function* withComments(store: Store, pulls: Iterable<Pull>): Generator<PullHistory> {
  const select = store.prepare(
    `SELECT repo, pull, kind, comment_id AS commentId, thread_id AS threadId, reply_to AS replyTo,
       review_id AS reviewId, review_state AS reviewState, author, author_type AS authorType, association,
       is_bot AS isBot, minimized, path, line, created_at AS createdAt, updated_at AS updatedAt, url, body, hunk,
       resolved, outdated
     FROM comments WHERE repo = ? AND pull = ? ORDER BY created_at, length(comment_id), comment_id, kind`,
  );
  for (const pull of pulls) {
    yield { ...pull, comments: (select.all(pull.repo, pull.number) as CommentRow[]).map(toComment) };
  }
}
