import type { CommentKind } from "../vocabulary.js";
import type { Store } from "./open-store.js";
import type { Pull, PullHistory, PullRef, ThreadComment } from "./records.js";

const PULL_COLUMNS = `repo, pull AS number, title, author, state, created_at AS createdAt, updated_at AS updatedAt,
  closed_at AS closedAt, merged_at AS mergedAt, url, labels, files, body, base_sha AS baseSha`;

type PullRow = Omit<Pull, "labels" | "files"> & { labels: string | null; files: string | null };

function toPull(row: PullRow): Pull {
  return { ...row, labels: JSON.parse(row.labels ?? "null"), files: JSON.parse(row.files ?? "null") };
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

/**
 * Adds each pull's comments, one pull at a time, so that a long history need not be in memory at once. With `hunkTail`,
 * a hunk is only the whole lines among that many last characters, and a body is cut at GitHub's own cap, which only a
 * dump can exceed.
 */
export function* withComments(store: Store, pulls: Iterable<Pull>, hunkTail?: number): Generator<PullHistory> {
  const tail = `substr(hunk, -${hunkTail})`;
  const hunk = hunkTail
    ? `iif(length(hunk) > ${hunkTail}, substr(${tail}, instr(${tail}, char(10)) + 1), hunk)`
    : "hunk";
  const body = hunkTail ? "substr(body, 1, 65536)" : "body";
  const select = store
    .prepare(
      `SELECT kind, comment_id, thread_id, reply_to, review_id, review_state, author, author_type, association, is_bot,
         minimized, path, line, created_at, updated_at, url, ${body}, ${hunk}, resolved, outdated, original_commit_id,
         can_write
       FROM comments WHERE repo = ? AND pull = ? ORDER BY created_at, length(comment_id), comment_id, kind`,
    )
    .raw();
  const shared = stringPool();
  for (const pull of pulls) {
    const rows = select.all(pull.repo, pull.number) as CommentRow[];
    // Every reply repeats its thread's hunk.
    const hunks = stringPool();
    yield { ...pull, comments: rows.map((row) => toComment(pull, row, shared, hunks)) };
  }
}

/** Rows come as arrays, from which V8 builds objects several times faster than the driver does. */
type CommentRow = [
  CommentKind,
  string,
  Text,
  Text,
  Text,
  Text,
  Text,
  Text,
  Text,
  Flag,
  Text,
  Text,
  number | null,
  string,
  Text,
  string,
  string,
  Text,
  Flag,
  Flag,
  Text,
  Flag,
];
type Text = string | null;
type Flag = 0 | 1 | null;

function toComment({ repo, number }: PullRef, row: CommentRow, shared: StringPool, hunks: StringPool): ThreadComment {
  const flag = (value: Flag) => (value === null ? null : value === 1);
  return {
    repo,
    pull: number,
    kind: shared(row[0]),
    commentId: row[1],
    threadId: row[2],
    replyTo: row[3],
    reviewId: row[4],
    reviewState: shared(row[5]),
    author: shared(row[6]),
    authorType: shared(row[7]),
    association: shared(row[8]),
    isBot: row[9] === 1,
    minimized: row[10],
    path: shared(row[11]),
    line: row[12],
    createdAt: row[13],
    updatedAt: row[14],
    url: row[15],
    body: row[16],
    hunk: hunks(row[17]),
    resolved: flag(row[18]),
    outdated: flag(row[19]),
    originalCommitId: shared(row[20]),
    canWrite: flag(row[21]),
  };
}

type StringPool = <T extends Text>(text: T) => T;

/** One copy of each login, path and state, where the driver makes one for every row. */
function stringPool(): StringPool {
  const pool = new Map<Text, Text>();
  return (text) => {
    if (!pool.has(text)) pool.set(text, text);
    return pool.get(text) as typeof text;
  };
}
