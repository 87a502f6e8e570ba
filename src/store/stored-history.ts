import { END_OF_TIME } from "../time.js";
import type { Store } from "./open-store.js";
import { listPulls, withComments } from "./read-history.js";
import type { Pull, PullHistory } from "./records.js";

/** All that mining sees of the store. */
export interface History {
  /** By repository, then number. Where a pull's files are unknown, `commented` has those that drew comments. */
  pulls: (Pull & { commented?: string[] })[];
  withComments(pulls: Pull[]): Iterable<PullHistory>;
  /** How many of a pull's comments hold the phrase, of those not written or edited after `until`. */
  mentions(phrase: string, until?: string): (pull: Pull) => number;
}

/** GitHub sends a new file's hunk from its first line. Mining needs the end, and keeps it in memory for every thread. */
const HUNK_TAIL = 3000;

export function storedHistory(store: Store, repos: readonly string[]): History {
  const commentedPaths = store
    .prepare("SELECT DISTINCT path FROM comments WHERE repo = ? AND pull = ? AND path IS NOT NULL ORDER BY path")
    .pluck();
  return {
    pulls: [...new Set(repos.map((repo) => repo.toLowerCase()))]
      .sort()
      .flatMap((repo) => listPulls(store, repo))
      .map((pull) =>
        pull.files ? pull : { ...pull, commented: commentedPaths.all(pull.repo, pull.number) as string[] },
      ),
    withComments: (pulls) => withComments(store, pulls, HUNK_TAIL),
    mentions(phrase, until = END_OF_TIME) {
      const rows = store
        .prepare(
          `SELECT repo.name || '#' || pull, count(*) FROM comment JOIN repo ON repo.id = repo_id
           WHERE NOT is_bot AND coalesce(updated_at, created_at) <= @until AND comment.id IN (
             SELECT rowid FROM comment_text WHERE comment_text MATCH @quoted
             UNION SELECT id FROM comment WHERE unspaced AND instr(body, @phrase))
           GROUP BY repo_id, pull`,
        )
        .raw()
        .all({ phrase, until, quoted: `"${phrase.replaceAll('"', '""')}"` });
      const counts = new Map(rows as [string, number][]);
      return (pull) => counts.get(`${pull.repo}#${pull.number}`) ?? 0;
    },
  };
}
