import type { CommentKind } from "../../vocabulary.js";
import type { Store } from "../open-store.js";
import { allOf, authorCondition, type CommentFilter, type Condition, filterCondition } from "./comment-filter.js";

/** Words in a row, as the text index stems them. */
export interface SearchPhrase {
  text: string;
  prefix: boolean;
}

/** One way of looking for comments. Substrings match in any ASCII letter case. */
export interface TextQuery {
  /** With none, comments are scanned. */
  phrases: SearchPhrase[];
  substrings: string[];
  /** One of the phrases, or of the substrings, is enough. */
  any?: boolean;
  /** Scan only the comments that hold Chinese or Japanese. */
  unspaced?: boolean;
  /** A comment that holds more of these substrings ranks higher. */
  preferred: string[];
}

export interface SearchHit {
  id: number;
  /** The same for the comments of one thread. */
  thread: string;
  /** How many of the preferred substrings it holds. */
  exact: number;
}

export interface FoundComment {
  repo: string;
  pull: number;
  title: string | null;
  kind: CommentKind;
  commentId: string;
  threadId: string | null;
  author: string | null;
  path: string | null;
  line: number | null;
  createdAt: string;
  url: string;
  body: string;
}

/** Unicode reserves these for a program's own use. */
export const MARKS = { open: "\ufdd0", close: "\ufdd1" };

const THREAD_KEY = "c.repo_id || c.kind || coalesce(c.thread_id, c.comment_id)";

function matchExpression(phrases: SearchPhrase[], any = false): string {
  return phrases
    .map(({ text, prefix }) => `"${text.replaceAll('"', '""')}"${prefix ? "*" : ""}`)
    .join(any ? " OR " : " AND ");
}

function holding(substrings: string[], operator: string): Condition {
  return [
    substrings.map(() => "(c.body LIKE ? ESCAPE '\\')").join(` ${operator} `),
    ...substrings.map((text) => `%${text.replace(/[\\%_]/g, "\\$&")}%`),
  ];
}

export interface Ranking {
  best: SearchHit[];
  /** There are more matches than these. */
  cut: boolean;
  /** No match was passed over unranked. */
  exhaustive: boolean;
}

/** The index ranks this many matches in about the time that Node takes to start. */
export const RANKABLE = 25_000;

/** Of more matches than that, or where there is no index to rank them, this many of the last stored are read. */
const READING_DEPTH = 1000;

/** The best `limit` matches. With `exhaustive`, however long it takes. */
export function rankComments(
  store: Store,
  query: TextQuery,
  filter: CommentFilter,
  { limit, exhaustive }: { limit: number; exhaustive?: boolean },
): Ranking {
  const match = query.phrases.length > 0 ? indexMatch(query, filter) : undefined;
  // One author's matches are few enough not to count first.
  const ranksAll = exhaustive || filter.authors !== undefined;
  const bestFirst = match !== undefined && (ranksAll || !exceeds(store, match, RANKABLE));
  const depth = bestFirst ? limit + 1 : Math.max(READING_DEPTH, limit + 1);

  const [source, ...sourceValues] = match ? indexedComments(match, bestFirst) : ["comment c"];
  const [preference, ...preferred] = holding(query.preferred, "+");
  const [condition, ...values] = allOf([
    query.unspaced && ["c.unspaced"],
    filterCondition(store, filter),
    query.substrings.length > 0 && holding(query.substrings, query.any ? "OR" : "AND"),
  ]);
  const best = store
    .prepare<unknown[], SearchHit & { ranked: number }>(
      `WITH found AS MATERIALIZED (
         SELECT c.id, c.created_at, ${preference || 0} AS exact, ${match ? "score" : "0 AS score"}
         FROM ${source} WHERE ${condition} ${match ? "" : "ORDER BY c.id DESC"} LIMIT ?)
       SELECT id, exact, (SELECT ${THREAD_KEY} FROM comment c WHERE c.id = best.id) AS thread,
         (SELECT count(*) FROM found) AS ranked
       FROM (SELECT id, exact FROM found ORDER BY exact DESC, score, created_at DESC, id LIMIT ?) best`,
    )
    .all(...preferred, ...sourceValues, ...values, exhaustive ? -1 : depth, limit);
  const ranked = best[0]?.ranked ?? 0;
  return { best, cut: ranked > best.length, exhaustive: exhaustive || bestFirst || ranked < depth };
}

/** An author's comments are picked out before any is read, since they are few among a common word's. */
function indexMatch({ phrases, any }: TextQuery, { authors }: CommentFilter): Condition {
  const [byAuthor, ...logins] = authorCondition(authors ?? []);
  return allOf([
    ["comment_text MATCH ?", matchExpression(phrases, any)],
    authors && [`+comment_text.rowid IN (SELECT id FROM comment c WHERE ${byAuthor})`, ...logins],
  ]);
}

function exceeds(store: Store, [match, ...values]: Condition, count: number): boolean {
  return (
    store.prepare(`SELECT 1 FROM comment_text WHERE ${match} LIMIT 1 OFFSET ?`).get(...values, count) !== undefined
  );
}

/** The LIMIT, though it cuts nothing, makes SQLite keep the order, and read only the comments that are asked for. */
function indexedComments([match, ...values]: Condition, bestFirst: boolean): Condition {
  const matches = `SELECT rowid AS id, bm25(comment_text) AS score FROM comment_text WHERE ${match}
    ORDER BY ${bestFirst ? "score," : ""} rowid DESC LIMIT -1`;
  return [`(${matches}) m CROSS JOIN comment c ON c.id = m.id`, ...values];
}

/** GitHub's own cap on a comment. SQLite copies all that it has marked at each match, so a longer one can take minutes. */
const MAX_MARKED = 65_536;

/** Reads a found comment. Its `marked` is the body with `MARKS` around the phrases. */
export function foundReader(store: Store, phrases: SearchPhrase[]): (id: number) => FoundComment & { marked: string } {
  const select = store.prepare<[number], FoundComment>(
    `SELECT repo.name AS repo, c.pull, pull.title, kind, comment_id AS commentId, thread_id AS threadId, c.author, path,
       line, c.created_at AS createdAt, c.url, c.body
     FROM comment c JOIN repo ON repo.id = c.repo_id JOIN pull ON pull.repo_id = c.repo_id AND pull.number = c.pull
     WHERE c.id = ?`,
  );
  const highlight = store
    .prepare<[string, string, string, bigint], string>(
      "SELECT highlight(comment_text, 0, ?, ?) FROM comment_text WHERE comment_text MATCH ? AND rowid = ?",
    )
    .pluck();
  const expression = matchExpression(phrases, true);
  return (id) => {
    const comment = select.get(id) as FoundComment;
    // A number would be bound as a float, and the text index ignores a rowid that is not an integer.
    const marked =
      expression && comment.body.length <= MAX_MARKED && highlight.get(MARKS.open, MARKS.close, expression, BigInt(id));
    return { ...comment, marked: marked || comment.body };
  };
}

/** Which of the inline comments with these ids pass the filter, each as `repo/id`, with its pull's title. */
export function admittedThreads(store: Store, ids: string[], filter: CommentFilter): Map<string, string | null> {
  const [condition, ...values] = filterCondition(store, filter);
  const rows = store
    .prepare<unknown[], [string, string | null]>(
      `SELECT repo.name || '/' || comment_id, pull.title
       FROM comment c JOIN repo ON repo.id = c.repo_id JOIN pull ON pull.repo_id = c.repo_id AND pull.number = c.pull
       WHERE comment_id IN (SELECT value FROM json_each(?)) AND kind = 'inline' AND ${condition}`,
    )
    .raw()
    .all(JSON.stringify(ids), ...values);
  return new Map(rows);
}
