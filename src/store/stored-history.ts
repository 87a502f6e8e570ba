import type { Store } from "./open-store.js";
import { listPulls, withComments } from "./read-history.js";
import type { Pull, PullHistory } from "./records.js";

/** All that mining sees of the store. */
export interface History {
  /** By repository, then number. */
  pulls: Pull[];
  withComments(pulls: Pull[]): Iterable<PullHistory>;
  /** How many of a pull's comments hold the phrase. */
  mentions(phrase: string): (pull: Pull) => number;
}

export function storedHistory(store: Store, repos: readonly string[]): History {
  return {
    pulls: [...new Set(repos.map((repo) => repo.toLowerCase()))].sort().flatMap((repo) => listPulls(store, repo)),
    withComments: (pulls) => withComments(store, pulls),
    mentions(phrase) {
      const rows = store
        .prepare(
          `SELECT repo.name || '#' || pull, count(*) FROM comment JOIN repo ON repo.id = repo_id
           WHERE NOT is_bot AND comment.id IN (
             SELECT rowid FROM comment_text WHERE comment_text MATCH @quoted
             UNION SELECT id FROM comment WHERE unspaced AND instr(body, @phrase))
           GROUP BY repo_id, pull`,
        )
        .raw()
        .all({ phrase, quoted: `"${phrase.replaceAll('"', '""')}"` });
      const counts = new Map(rows as [string, number][]);
      return (pull) => counts.get(`${pull.repo}#${pull.number}`) ?? 0;
    },
  };
}
