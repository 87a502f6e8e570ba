import type { Store } from "./open-store.js";

interface CommentPlace {
  repo: string;
  pull: number;
  commentId: string;
}

export function commentBody(store: Store, { repo, pull, commentId }: CommentPlace) {
  const find = store.prepare("SELECT body FROM comments WHERE repo = ? AND pull = ? AND comment_id = ?").pluck();
  return find.get(repo, pull, commentId) as string | undefined;
}

export function commentsNotStored<T extends CommentPlace>(store: Store, comments: T[]): T[] {
  const find = store.prepare("SELECT 1 FROM comments WHERE repo = ? AND pull = ? AND comment_id = ?");
  return comments.filter(({ repo, pull, commentId }) => find.get(repo, pull, commentId) === undefined);
}
