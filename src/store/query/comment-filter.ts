import type { CommentKind, Concern, Outcome } from "../../vocabulary.js";
import type { Store } from "../open-store.js";
import type { PullRef } from "../records.js";

/** Which comments a query may see. A list admits any of its entries. */
export interface CommentFilter {
  repos?: string[];
  authors?: string[];
  kinds?: CommentKind[];
  concerns?: Concern[];
  outcomes?: Outcome[];
  since?: string;
  until?: string;
  bots?: boolean;
  pulls?: PullRef[];
  path?(path: string): boolean;
}

/** A condition on `comment c`, with the values of its placeholders. */
export type Condition = [sql: string, ...values: (string | number)[]];

export function allOf(conditions: (Condition | false | undefined | "")[]): Condition {
  const given = conditions.filter((condition) => Array.isArray(condition));
  return [given.map(([sql]) => `(${sql})`).join(" AND ") || "1", ...given.flatMap(([, ...values]) => values)];
}

function among(sql: string, values: unknown[]): Condition {
  return [sql.replace("?", "(SELECT value FROM json_each(?))"), JSON.stringify(values)];
}

export function authorCondition(logins: string[]): Condition {
  return among(
    "c.author COLLATE NOCASE IN ?",
    logins.flatMap((login) => [login, `${login}[bot]`]),
  );
}

export function filterCondition(store: Store, filter: CommentFilter): Condition {
  const { repos, authors, kinds, concerns, outcomes, since, until, bots, pulls, path } = filter;
  if (path) store.function("path_wanted", (file: string) => Number(path(file)));
  // The unary plus keeps SQLite from walking a repository's comments when the text index has the answer.
  return allOf([
    !bots && ["NOT c.is_bot"],
    repos && among("+c.repo_id IN (SELECT id FROM repo WHERE name IN ?)", repos),
    authors && authorCondition(authors),
    kinds && among("c.kind IN ?", kinds),
    since && ["c.created_at >= ?", since],
    until && ["c.created_at <= ?", until],
    concerns && among("(SELECT concern FROM reading WHERE comment = c.id) IN ?", concerns),
    outcomes && among("(SELECT outcome FROM reading WHERE comment = c.id) IN ?", outcomes),
    pulls &&
      among(
        "(SELECT name FROM repo WHERE id = c.repo_id) || '#' || c.pull IN ?",
        pulls.map(({ repo, number }) => `${repo}#${number}`),
      ),
    path && ["c.path IS NOT NULL AND path_wanted(c.path)"],
  ]);
}
