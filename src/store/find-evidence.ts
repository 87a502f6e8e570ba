import type { Store } from "./open-store.js";

interface PullPlace {
  repo: string;
  pull: number;
}

export function commentBody(store: Store, { repo, pull, commentId }: PullPlace & { commentId: string }) {
  const find = store.prepare("SELECT body FROM comments WHERE repo = ? AND pull = ? AND comment_id = ?").pluck();
  return find.get(repo, pull, commentId) as string | undefined;
}

/** Those of the pulls of which no comment is stored. */
export function pullsNotStored<T extends PullPlace>(store: Store, pulls: T[]): T[] {
  const find = store.prepare("SELECT 1 FROM comments WHERE repo = ? AND pull = ? LIMIT 1");
  return pulls.filter(({ repo, pull }) => find.get(repo, pull) === undefined);
}
