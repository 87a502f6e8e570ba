import type { Store } from "./open-store.js";
import type { SyncedRepo } from "./sync-state.js";

/** What people did to a thread besides writing in it. Each string is a login. */
export interface ThreadSignals {
  resolvedBy: string | null;
  thumbsUp: string[];
  thumbsDown: string[];
}

export interface ThreadPost {
  author: string | null;
  isApp: boolean;
  body: string;
}

/** A thread that opens with a finding's marker, whoever wrote it. */
export interface MarkedThread extends ThreadSignals, ThreadPost {
  repo: string;
  pull: number;
  pullState: string | null;
  url: string;
  path: string;
  createdAt: string;
  outdated: boolean;
  /** The merged pull holds the code that the finding suggested. */
  committed: boolean;
  /** Oldest first. */
  replies: ThreadPost[];
}

/** A comment that holds `/precedent`, whoever wrote it. */
export interface CommandComment extends ThreadPost {
  repo: string;
  pull: number;
  url: string;
  createdAt: string;
  /** The first comment of its thread, for an inline one. */
  opener: string | null;
}

const POST = "c.author, c.author_type IS 'Bot' AS isApp, c.body";
/** CROSS keeps SQLite from starting at the comments, of which nearly none opens a marked thread. */
const OPENER = "CROSS JOIN comment c ON c.comment_id = m.thread_id AND c.kind = 'inline' AND c.repo_id = m.repo_id";
const THREAD = "JOIN thread t ON t.repo_id = m.repo_id AND t.thread_id = m.thread_id";
const PULL = "JOIN pull p ON p.repo_id = m.repo_id AND p.number = m.pull";

const COMMAND_ROWS = `SELECT id FROM comment WHERE instr(lower(body), '/precedent') AND minimized IS NULL
  AND id IN (SELECT rowid FROM comment_text WHERE comment_text MATCH 'precedent')`;

type Row = Record<string, string | number | null>;
const withFlag = <T>(row: Row) => ({ ...row, isApp: row.isApp === 1 }) as T;

/** Oldest first. */
export function listMarkedThreads(store: Store, repo: string): MarkedThread[] {
  const replies = store.prepare<[Row], Row>(
    `SELECT ${POST} FROM comment c
     WHERE repo_id = @repoId AND pull = @pull AND thread_id = @threadId AND comment_id <> thread_id AND minimized IS NULL
     ORDER BY created_at, length(comment_id), comment_id`,
  );
  const rows = store.prepare<[string], Row>(
    `SELECT m.repo_id AS repoId, m.thread_id AS threadId, repo.name AS repo, m.pull, p.state AS pullState, ${POST},
       c.url, c.path, c.created_at AS createdAt, t.outdated, committed, iif(t.resolved, resolved_by, NULL) AS resolvedBy,
       thumbs_up AS thumbsUp, thumbs_down AS thumbsDown
     FROM marked_thread m JOIN repo ON repo.id = m.repo_id ${OPENER} ${THREAD} ${PULL}
     WHERE repo.name = ? ORDER BY c.created_at, length(m.thread_id), m.thread_id`,
  );
  return rows.all(repo).map((row) => ({
    ...withFlag<MarkedThread>(row),
    outdated: row.outdated === 1,
    committed: row.committed === 1,
    thumbsUp: JSON.parse(String(row.thumbsUp)),
    thumbsDown: JSON.parse(String(row.thumbsDown)),
    replies: replies.all(row).map(withFlag<ThreadPost>),
  }));
}

/** Oldest first. */
export function listCommandComments(store: Store, repo: string): CommandComment[] {
  return store
    .prepare<[string], Row>(
      `SELECT repo.name AS repo, c.pull, ${POST}, c.url, c.created_at AS createdAt,
         (SELECT body FROM comment WHERE comment_id = c.thread_id AND kind = 'inline' AND repo_id = c.repo_id) AS opener
       FROM comment c JOIN repo ON repo.id = c.repo_id
       WHERE c.id IN (${COMMAND_ROWS}) AND repo.name = ? ORDER BY c.created_at, c.url`,
    )
    .all(repo)
    .map(withFlag<CommandComment>);
}

/** Those whose pull has just been read, and those whose pull was updated since then. */
export function threadsToRead(store: Store, repo: SyncedRepo, since: string | null) {
  return store
    .prepare<[number, string | null], { threadId: string; nodeId: string }>(
      `SELECT thread_id AS threadId, node_id AS nodeId FROM marked_thread m ${PULL}
       WHERE m.repo_id = ? AND (due OR p.updated_at >= ?) ORDER BY due DESC, m.pull DESC`,
    )
    .all(repo.id, since);
}

export function saveSignals(store: Store, repo: SyncedRepo, threadId: string, signals: ThreadSignals): void {
  const { resolvedBy, thumbsUp, thumbsDown } = signals;
  store
    .prepare(
      "UPDATE marked_thread SET due = 0, resolved_by = ?, thumbs_up = ?, thumbs_down = ? WHERE repo_id = ? AND thread_id = ?",
    )
    .run(resolvedBy, JSON.stringify(thumbsUp), JSON.stringify(thumbsDown), repo.id, threadId);
}

/** The suggestions whose lines changed before their pull was merged, and that nobody has looked for in it yet. */
export function suggestionsToTrace(store: Store, repo: SyncedRepo) {
  return store
    .prepare<[number], { threadId: string; pull: number; path: string; body: string }>(
      `SELECT m.thread_id AS threadId, m.pull, c.path, c.body FROM marked_thread m ${OPENER} ${THREAD} ${PULL}
       WHERE m.repo_id = ? AND committed IS NULL AND t.outdated AND p.state = 'merged' AND instr(c.body, '\`\`\`suggestion')`,
    )
    .all(repo.id);
}

export function saveCommitted(store: Store, repo: SyncedRepo, threadId: string, committed: boolean): void {
  store
    .prepare("UPDATE marked_thread SET committed = ? WHERE repo_id = ? AND thread_id = ?")
    .run(Number(committed), repo.id, threadId);
}
