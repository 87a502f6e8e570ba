import type { z } from "zod";
import { isBot } from "../config/detect-bot.js";
import type { Comment, Pull } from "../store/records.js";
import type { CommentKind } from "../vocabulary.js";
import { locateRecord, type Place } from "./locate-record.js";
import { restComment, restPull } from "./rest-schema.js";

export type Converted =
  | { type: "pull"; pull: Pull }
  | { type: "comment"; comment: Comment }
  /** GitHub's, but no review history: an issue, a comment on one, or a review that was never submitted. */
  | { type: "ignored" }
  /** `bad` is GitHub's and unusable; `foreign` shows no sign of being GitHub's. */
  | { type: "bad" | "foreign"; problem: string };

type Fields = Record<string, unknown>;

export const ANCHORS = { inline: "discussion_r", review: "pullrequestreview-", conversation: "issuecomment-" };

/** One REST value as the store's records: one, or several for a page of search results. */
export function convertRecord(value: unknown): Converted[] {
  if (!isObject(value)) return [{ type: "foreign", problem: "not a JSON object" }];
  const isSearchPage = "total_count" in value && Array.isArray(value.items);
  return (isSearchPage ? (value.items as unknown[]).filter(isObject) : [value]).map(convert);
}

function isObject(value: unknown): value is Fields {
  return typeof value === "object" && value !== null;
}

function convert(record: Fields): Converted {
  const place = locateRecord(record);
  if (!place) return explainUnplaced(record);
  if (place.onIssue && !record.pull_request && !record.pull_request_url) return { type: "ignored" };
  if (record.number !== undefined) {
    const parsed = restPull.safeParse(record);
    return parsed.success ? { type: "pull", pull: toPull(parsed.data, place) } : invalid(parsed.error);
  }
  const parsed = restComment.safeParse(record);
  return parsed.success ? toComment(parsed.data, place, record) : invalid(parsed.error);
}

function explainUnplaced(record: Fields): Converted {
  if (typeof record.message === "string" && "documentation_url" in record) {
    return {
      type: "bad",
      problem: `GitHub's error in place of records: ${JSON.stringify(record.message.slice(0, 100))}`,
    };
  }
  if ("createdAt" in record || "mergedAt" in record) {
    return { type: "foreign", problem: "GraphQL's or `gh pr --json`'s shape, not that of `gh api`" };
  }
  if ("user" in record && "body" in record) {
    return { type: "bad", problem: "no html_url, pull_request_url or issue_url names its pull" };
  }
  return { type: "foreign", problem: "not a pull, a review or a comment" };
}

function invalid({ issues: [issue] }: z.ZodError): Converted {
  return { type: "bad", problem: `${issue?.path.join(".")}: ${issue?.message}` };
}

/** REST shows a deleted account as no user, or as the user "ghost". */
function loginOf(user: { login?: string | null } | null | undefined): string | null {
  return user?.login && user.login !== "ghost" ? user.login : null;
}

function toPull(rest: z.infer<typeof restPull>, { repo, number, url }: Place): Pull {
  const mergedAt = rest.merged_at ?? rest.pull_request?.merged_at ?? null;
  return {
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
}

function kindOf(record: Fields): CommentKind {
  if (record.path || record.diff_hunk || record.in_reply_to_id) return "inline";
  if (record.submitted_at || record.state) return "review";
  const page = String(record.html_url);
  if (page.includes(`#${ANCHORS.review}`)) return "review";
  return record.pull_request_url || page.includes(`#${ANCHORS.inline}`) ? "inline" : "conversation";
}

function toComment(rest: z.infer<typeof restComment>, place: Place, record: Fields): Converted {
  const kind = kindOf(record);
  const reviewState = kind === "review" ? (rest.state?.toUpperCase() ?? null) : null;
  if (reviewState === "PENDING") return { type: "ignored" };
  const createdAt = rest.submitted_at ?? rest.created_at;
  if (!createdAt) return { type: "bad", problem: `${kind === "review" ? "submitted_at" : "created_at"} is missing` };

  const commentId = String(rest.id);
  const replyTo = rest.in_reply_to_id?.toString() ?? null;
  const author = loginOf(rest.user);
  const authorType = author === null ? null : (rest.user?.type ?? null);
  // Only the parts that were checked go into the address, since it becomes a link in a skill.
  const anchor = typeof record.html_url === "string" ? (/#[\w-]+$/.exec(record.html_url)?.[0] ?? "") : undefined;
  const comment: Comment = {
    repo: place.repo,
    pull: place.number,
    kind,
    commentId,
    threadId: kind === "inline" ? (replyTo ?? commentId) : null,
    replyTo,
    reviewId: rest.pull_request_review_id?.toString() ?? null,
    reviewState,
    author,
    authorType,
    association: rest.author_association?.toUpperCase() ?? null,
    isBot: isBot(author, authorType),
    minimized: null,
    path: rest.path ?? null,
    // An outdated comment has no line in the newest commit.
    line: rest.line ?? rest.original_line ?? null,
    createdAt,
    updatedAt: rest.updated_at ?? null,
    url: place.url + (anchor ?? `#${ANCHORS[kind]}${commentId}`),
    body: rest.body ?? "",
    hunk: rest.diff_hunk ?? null,
    originalCommitId: rest.original_commit_id ?? null,
  };
  return { type: "comment", comment };
}
