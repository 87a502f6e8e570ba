import { timestamp } from "../config/parse-date.js";
import type { Category } from "../config/resolve-category.js";
import { categoryTest } from "../mining/select-pulls.js";
import type { Pull, PullHistory, ThreadComment } from "../store/records.js";
import type { History } from "../store/stored-history.js";

export interface Split {
  /** The first instant that is held out, and the last that is not. */
  at: string;
  until: string;
  past: History;
  /** The category's pulls that were merged from the split on, oldest first. */
  later: Pull[];
}

const HELD_OUT = 0.25;

/** Undefined when the category has no merged pull, so that there is nothing to split. */
export function splitHistory(history: History, category: Category, date?: string): Split | undefined {
  const pulls = dated(history);
  const merged = pulls
    .filter(categoryTest(history, category))
    .filter(({ mergedAt }) => mergedAt !== null)
    .sort(byMerge);
  const at = date ?? merged[Math.floor(merged.length * (1 - HELD_OUT))]?.mergedAt;
  if (!at || merged.length === 0) return undefined;
  const until = timestamp(Date.parse(at) - 1000);
  const later = merged.filter(({ mergedAt }) => (mergedAt ?? "") >= at);
  return { at, until, past: historyUntil({ ...history, pulls }, until), later };
}

export function byMerge(a: Pull, b: Pull): number {
  return Date.parse(a.mergedAt ?? "") - Date.parse(b.mergedAt ?? "");
}

/** A pull known only from its comments is placed at the first of them, which nothing later can move. */
function dated(history: History): Pull[] {
  return history.pulls.map((pull) => {
    if (pull.state !== null) return pull;
    const [known] = history.withComments([pull]);
    return { ...pull, mergedAt: known?.comments[0]?.createdAt ?? null };
  });
}

/**
 * The history as it stood at `until`, as far as the store can tell. Whatever GitHub changes without saying when is
 * left unknown: whether a thread is resolved or outdated, whether a comment is hidden, and its author's standing.
 */
function historyUntil(history: History, until: string): History {
  const existed = ({ createdAt, updatedAt }: ThreadComment) => createdAt <= until && (updatedAt ?? "") <= until;
  function* withComments(pulls: Pull[]): Iterable<PullHistory> {
    for (const pull of history.withComments(pulls)) {
      yield { ...pull, comments: pull.comments.filter(existed).map(withoutUndated) };
    }
  }
  const commentedOn = (pull: Pull) => {
    const paths = [...withComments([pull])].flatMap(({ comments }) => comments.flatMap(({ path }) => path ?? []));
    return [...new Set(paths)].sort();
  };
  return {
    pulls: history.pulls
      .filter((pull) => mergedBy(pull, until))
      .map((pull) => ({ ...pull, updatedAt: null, commented: pull.commented && commentedOn(pull) })),
    withComments,
    mentions: (phrase) => history.mentions(phrase, until),
  };
}

/** The title, labels and files of a pull that was still open may have changed since. */
function mergedBy({ mergedAt }: Pull, until: string): boolean {
  return mergedAt !== null && mergedAt <= until;
}

function withoutUndated(comment: ThreadComment): ThreadComment {
  return { ...comment, resolved: null, outdated: null, minimized: null, association: null, canWrite: null };
}
