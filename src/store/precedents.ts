import type { Store } from "./open-store.js";
import type { PullRef } from "./records.js";

export interface ThreadScope {
  /** Every stored repository when absent. */
  repos?: readonly string[];
  /** Only threads opened, and last edited, before this time. What was hidden or dropped, undated, then counts too. */
  before?: string;
  /** The pull under review, whose own threads are no precedent. */
  excludePull?: PullRef;
}

/** The comment with which a reviewer opened a thread. */
export interface PastThread {
  repo: string;
  pull: number;
  commentId: string;
  url: string;
  author: string | null;
  createdAt: string;
  path: string;
  line: number | null;
  body: string;
  /** The end of the hunk, where the commented line is. */
  hunk: string | null;
}

/** Each look-up walks one index for a bounded way and gives row ids, for `read`. */
export interface ThreadFinder {
  any(limit: number): number[];
  /** The file's own threads, newest first, then those of the paths that sort just before it. */
  atOrBefore(path: string, limit: number): number[];
  after(path: string, limit: number): number[];
  /** Threads whose commented lines hold the identifier, the last stored first. */
  naming(identifier: string, limit: number): number[];
  /** Without the author's own notes, hidden comments and what mining dropped. */
  read(ids: Iterable<number>): PastThread[];
}

/** The condition of the index comment_by_path, then the scope. */
const IN_SCOPE = `path IS NOT NULL AND reply_to IS NULL AND NOT is_bot AND created_at < @before`;

const NEVER = "9999";

/** GitHub sends a new file's hunk from its first line. A dozen lines fit in this. */
const HUNK_TAIL = 1000;

export function threadFinder(store: Store, { repos, before = NEVER, excludePull }: ThreadScope): ThreadFinder {
  const repoIds = store
    .prepare("SELECT id FROM repo WHERE @repos IS NULL OR name IN (SELECT value FROM json_each(@repos))")
    .pluck()
    .all({ repos: repos ? JSON.stringify(repos) : null });
  const where = `${IN_SCOPE} AND +repo_id IN (${repoIds.join() || "NULL"})`;
  const lookUp = (sql: string) => {
    const statement = store.prepare(`${sql} LIMIT @limit`).pluck();
    return (key: string, limit: number) => statement.all({ before, key, limit }) as number[];
  };
  const byPath = `SELECT id FROM comment INDEXED BY comment_by_path WHERE ${where}`;
  const naming = lookUp(
    `SELECT id FROM commented_code CROSS JOIN comment ON id = commented_code.rowid
     WHERE commented_code MATCH @key AND ${where} ORDER BY commented_code.rowid DESC`,
  );
  return {
    any: (limit) => lookUp(byPath)("", limit),
    atOrBefore: lookUp(`${byPath} AND path <= @key ORDER BY path DESC, created_at DESC`),
    after: lookUp(`${byPath} AND path > @key ORDER BY path, created_at`),
    naming: (identifier, limit) => naming(`"${identifier}"`, limit),
    read: (ids) =>
      store
        .prepare(
          `SELECT repo.name AS repo, c.pull, comment_id AS commentId, c.url, c.author, c.created_at AS createdAt, c.path,
             line, c.body, substr(hunk, -${HUNK_TAIL}) AS hunk
           FROM json_each(@ids) wanted CROSS JOIN comment c ON c.id = wanted.value
           JOIN repo ON repo.id = c.repo_id
           LEFT JOIN pull ON pull.repo_id = c.repo_id AND number = c.pull
           LEFT JOIN reading ON reading.comment = c.id
           WHERE (c.author = pull.author) IS NOT TRUE AND (@before <> '${NEVER}' OR dropped IS NULL AND minimized IS NULL)
             AND coalesce(c.updated_at, '') < @before AND (repo.name = @repo AND c.pull = @pull) IS NOT TRUE
           ORDER BY c.created_at DESC, comment_id`,
        )
        .all({
          ids: JSON.stringify([...ids]),
          before,
          repo: excludePull?.repo ?? null,
          pull: excludePull?.number ?? null,
        }) as PastThread[],
  };
}
