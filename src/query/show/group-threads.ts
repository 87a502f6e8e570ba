import type { Pull, PullHistory, ThreadComment } from "../../store/records.js";

export type ThreadReply = Pick<
  ThreadComment,
  "commentId" | "author" | "isBot" | "reviewState" | "createdAt" | "url" | "body"
>;

/** An inline thread. A review body or a conversation comment is a thread of its own. */
export interface ShownThread
  extends Pick<ThreadComment, "kind" | "path" | "line" | "resolved" | "outdated" | "url" | "hunk"> {
  threadId: string;
  comments: ThreadReply[];
}

export interface ShownPull extends Omit<Pull, "number"> {
  pull: number;
  threads: ShownThread[];
}

/** A pull with its threads, in the order in which they were opened. */
export function groupThreads({ repo, number, comments, ...fields }: PullHistory): ShownPull {
  const threads = new Map<string, ShownThread>();
  const opens = ({ threadId, commentId }: ThreadComment) => (threadId ?? commentId) === commentId;
  // Openers go first, as a dump that gives a day but no time can put a reply before its opener.
  for (const comment of comments.toSorted((a, b) => Number(opens(b)) - Number(opens(a)))) {
    const { kind, path, line, resolved, outdated, url, hunk, commentId, author, isBot, reviewState, createdAt, body } =
      comment;
    const threadId = comment.threadId ?? commentId;
    const thread = threads.get(kind + threadId) ?? {
      threadId,
      kind,
      path,
      line,
      resolved,
      outdated,
      url,
      hunk,
      comments: [],
    };
    thread.comments.push({ commentId, author, isBot, reviewState, createdAt, url, body });
    threads.set(kind + threadId, thread);
  }
  return { repo, pull: number, ...fields, threads: [...threads.values()] };
}

export function threadOf(pull: ShownPull, commentId: string, kind?: ShownThread["kind"]): ShownThread | undefined {
  return pull.threads.find(
    (thread) => (kind ?? thread.kind) === thread.kind && thread.comments.some((reply) => reply.commentId === commentId),
  );
}
