import type { z } from "zod";
import { isBot } from "../config/detect-bot.js";
import type { Comment, Pull, ThreadState } from "../store/records.js";
import type { CommentKind } from "../vocabulary.js";
import { commentAsRest, pullAsRest, restId } from "./graphql-fields.js";
import { ANCHORS, anchorOf, type Fields, type Place, pageOf } from "./locate-record.js";
import { restComment, restPull } from "./rest-schema.js";

export type Converted =
  /** Every event about a pull repeats it. */
  | { type: "pull"; pull: Pull; inEvent?: boolean }
  | { type: "comment"; comment: Comment }
  | { type: "thread"; thread: ThreadState }
  /** GitHub's, but no review history: an issue, a push, or a review that was never submitted. */
  | { type: "ignored" }
  /** History that the dump is known to lack. */
  | { type: "warning"; warning: string }
  /** `bad` is GitHub's and unusable; `foreign` shows no sign of being GitHub's. */
  | { type: "bad" | "foreign"; problem: string };

/** What a thread tells of its comments. */
export interface ThreadStart {
  /** Of its first comment. */
  id: string;
  fields: Fields;
  state?: ThreadState;
}

/** What the records around a comment tell of it. */
interface CommentSetting {
  place: Place;
  kind?: CommentKind;
  thread?: ThreadStart;
  reviewId?: unknown;
}

function invalid({ issues: [issue] }: z.ZodError): Converted {
  return { type: "bad", problem: `${issue?.path.join(".")}: ${issue?.message}` };
}

/** REST shows a deleted account as no user, or as the user "ghost". */
function loginOf(user: { login?: string | null } | null | undefined): string | null {
  return user?.login && user.login !== "ghost" ? user.login : null;
}

export function convertPull(record: Fields, { repo, number, url }: Place): Converted {
  const { data: rest, error } = restPull.safeParse(pullAsRest(record));
  if (error) return invalid(error);
  const mergedAt = rest.merged_at ?? rest.pull_request?.merged_at ?? null;
  const pull: Pull = {
    repo,
    number,
    title: rest.title ?? null,
    author: loginOf(rest.user),
    state: mergedAt || rest.merged ? "merged" : (rest.state ?? null),
    createdAt: rest.created_at ?? null,
    updatedAt: rest.updated_at ?? null,
    closedAt: rest.closed_at ?? null,
    mergedAt,
    url,
    labels: rest.labels ?? null,
    files: rest.files ?? null,
    body: rest.body ?? null,
    baseSha: rest.base?.sha ?? null,
  };
  return { type: "pull", pull };
}

/** On a later page of a thread's comments, `first` is a reply. */
export function convertThread(fields: Fields, first: Fields, place: Place | undefined): ThreadStart | undefined {
  const id = restComment.shape.id.safeParse(first.in_reply_to_id ?? restId(first.replyTo) ?? restId(first)).data;
  if (id === undefined) return undefined;
  const flag = (value: unknown) => (typeof value === "boolean" ? value : null);
  const [resolved, outdated] = [flag(fields.isResolved), flag(fields.isOutdated)];
  const state = place && { repo: place.repo, pull: place.number, threadId: String(id), resolved, outdated };
  return { id: String(id), fields, state };
}

const TYPE_NAMES = new Map<unknown, CommentKind>([
  ["PullRequestReviewComment", "inline"],
  ["PullRequestReview", "review"],
  ["IssueComment", "conversation"],
]);

function kindOf(record: Fields, promised: CommentKind | undefined): CommentKind {
  if (record.path || record.diff_hunk || record.diffHunk || record.in_reply_to_id || record.replyTo) return "inline";
  const named = anchorOf(record)?.kind ?? TYPE_NAMES.get(record.__typename);
  if (named) return named;
  if (record.submitted_at || record.submittedAt || (record.state && promised !== "inline")) return "review";
  return record.pull_request_url ? "inline" : (promised ?? "conversation");
}

export function convertComment(record: Fields, { place, thread, reviewId, kind: promised }: CommentSetting): Converted {
  const kind = kindOf(record, promised);
  // The token's owner sees their own drafts.
  if (typeof record.state === "string" && record.state.toUpperCase() === "PENDING") return { type: "ignored" };
  const { path, line, originalLine } = thread?.fields ?? {};
  const fields = commentAsRest(thread ? { path, line, originalLine, ...record } : record, kind);
  if (fields.id === undefined && "author" in record) {
    return {
      type: "bad",
      problem: "id is missing; add url to the GraphQL query, or ask a newer gh for --json reviews",
    };
  }
  fields.pull_request_review_id ??= reviewId;
  const { data: rest, error } = restComment.safeParse(fields);
  if (error) return invalid(error);
  const createdAt = rest.submitted_at ?? rest.created_at;
  if (!createdAt) {
    const field = kind === "review" ? "submitted" : "created";
    return { type: "bad", problem: `${field}${"author" in record ? "At" : "_at"} is missing` };
  }

  const commentId = String(rest.id);
  const replyTo = rest.in_reply_to_id?.toString() ?? (thread && thread.id !== commentId ? thread.id : null);
  const author = loginOf(rest.user);
  const authorType = author === null ? null : (rest.user?.type ?? null);
  const comment: Comment = {
    repo: place.repo,
    pull: place.number,
    kind,
    commentId,
    threadId: kind === "inline" ? (replyTo ?? commentId) : null,
    replyTo,
    reviewId: rest.pull_request_review_id?.toString() ?? null,
    reviewState: kind === "review" ? (rest.state?.toUpperCase() ?? null) : null,
    author,
    authorType,
    association: rest.author_association?.toUpperCase() ?? null,
    isBot: isBot(author, authorType),
    minimized: rest.minimized?.toLowerCase() ?? null,
    path: rest.path ?? null,
    // An outdated comment has no line in the newest commit.
    line: rest.line ?? rest.original_line ?? null,
    createdAt,
    updatedAt: rest.updated_at ?? null,
    url: place.url + fragmentOf(record, kind, commentId),
    body: rest.body ?? "",
    hunk: rest.diff_hunk ?? null,
    originalCommitId: rest.original_commit_id ?? null,
  };
  return { type: "comment", comment };
}

/** Only the parts that were checked go into the address, since it becomes a link in a skill. */
function fragmentOf(record: Fields, kind: CommentKind, id: string): string {
  const page = pageOf(record);
  if (page === undefined) return /^\d+$/.test(id) ? `#${ANCHORS[kind]}${id}` : "";
  // This short anchor works only on the page of changed files.
  return page.endsWith(`#r${id}`) ? `#${ANCHORS.inline}${id}` : (/#[\w-]+$/.exec(page)?.[0] ?? "");
}
