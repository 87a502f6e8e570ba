import { createHash } from "node:crypto";
import { isBot, restLogin } from "../../config/detect-bot.js";
import type { Comment, PullRef } from "../../store/records.js";
import type { PullReading } from "../../store/sync-history.js";
import { readMarker } from "../../text/finding-marker.js";
import type { CommentKind } from "../../vocabulary.js";
import {
  type CommentNode,
  itemsOf,
  type Numbered,
  type PullNode,
  type ThreadNode,
  type ThreadStateNode,
} from "./replies.js";

/** A pull as the store's records, spelt as REST spells them, so that a sync and an import of one history agree. */
export function convertPull(repo: string, node: PullNode): Omit<PullReading, "whole"> {
  const { number, title, state, createdAt, updatedAt, closedAt, mergedAt, url, body, baseRefOid: baseSha } = node;
  const ref = { repo, number };
  const threads = itemsOf(node.reviewThreads).flatMap((thread) => convertThread(ref, thread));
  const reviews = itemsOf(node.reviews)
    .filter(isSubmitted)
    .map((review) => ({
      ...convertComment(ref, "review", review),
      reviewState: review.state,
      createdAt: review.submittedAt ?? review.createdAt,
    }));
  const conversation = itemsOf(node.comments).map((comment) => convertComment(ref, "conversation", comment));
  const labels = node.labels && itemsOf(node.labels).map(({ name }) => name);
  const files = node.files && itemsOf(node.files).map(({ path }) => path);
  const author = restLogin(node.author);
  return {
    pull: { ...ref, title, author, state, createdAt, updatedAt, closedAt, mergedAt, url, body, labels, files, baseSha },
    threads: threads.map(({ thread }) => thread),
    comments: [...threads.flatMap(({ comments }) => comments), ...reviews, ...conversation],
    threadStates: digestThreadStates(itemsOf(node.reviewThreads)),
    marked: threads
      .filter(({ comments: [opener] }) => opener && readMarker(opener.body)?.ruleId)
      .map(({ thread: { threadId }, nodeId }) => ({ threadId, nodeId })),
    // Unlike an association, this is the same for every token.
    access: new Map(
      itemsOf(node.reviews).flatMap(({ author, authorCanPushToRepository: canWrite }) =>
        author?.__typename === "User" ? [[author.login, canWrite] as const] : [],
      ),
    ),
  };
}

/** Changes when a thread is resolved, outdated, added or deleted. GitHub lists threads in no promised order. */
export function digestThreadStates(threads: ThreadStateNode[]): string {
  const states = threads.map(({ id, isResolved, isOutdated }) => `${id} ${isResolved} ${isOutdated}`);
  return createHash("sha256").update(states.sort().join()).digest("base64url").slice(0, 16);
}

/** The token's owner sees their own drafts. */
function isSubmitted({ state }: { state: string }): boolean {
  return state !== "PENDING";
}

function convertThread(ref: PullRef, node: ThreadNode) {
  const submitted = itemsOf(node.comments).filter(isSubmitted);
  if (!submitted[0]) return [];
  const threadId = restId(submitted[0]);
  const comments = submitted.map((comment) => ({
    ...convertComment(ref, "inline", comment),
    threadId,
    replyTo: comment.replyTo && restId(comment.replyTo),
    reviewId: comment.pullRequestReview && restId(comment.pullRequestReview),
    path: comment.path,
    line: comment.line ?? comment.originalLine,
    hunk: comment.diffHunk || null,
    originalCommitId: comment.originalCommit?.oid ?? null,
  }));
  const thread = { repo: ref.repo, pull: ref.number, threadId, resolved: node.isResolved, outdated: node.isOutdated };
  return [{ thread, nodeId: node.id, comments }];
}

function convertComment({ repo, number }: PullRef, kind: CommentKind, node: CommentNode): Comment {
  const author = restLogin(node.author, kind);
  const authorType = node.author?.__typename ?? null;
  return {
    repo,
    pull: number,
    kind,
    commentId: restId(node),
    threadId: null,
    replyTo: null,
    reviewId: null,
    reviewState: null,
    author,
    authorType,
    association: node.authorAssociation,
    isBot: isBot(author, authorType),
    minimized: node.isMinimized ? (node.minimizedReason?.toLowerCase() ?? "hidden") : null,
    path: null,
    line: null,
    createdAt: node.createdAt,
    updatedAt: node.updatedAt,
    url: node.url,
    body: node.body,
    hunk: null,
    originalCommitId: null,
  };
}

/** `fullDatabaseId` may be null; a comment's address ends in the same number. */
function restId({ fullDatabaseId, url, id }: Numbered): string {
  return fullDatabaseId?.toString() ?? /#[a-z_-]+(\d+)$/.exec(url)?.[1] ?? id;
}
