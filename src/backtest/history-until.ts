import type { Pull, PullHistory, ThreadComment } from "../store/records.js";
import type { History } from "../store/stored-history.js";

/**
 * The history as it stood at `until`, as far as the store can tell. Whatever GitHub changes without saying when is
 * left unknown: whether a thread is resolved or outdated, whether a comment is hidden, and its author's standing.
 */
export function historyUntil(history: History, until: string): History {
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
  return { ...comment, resolved: null, outdated: null, minimized: null, association: null };
}
