import { restLogin } from "../config/detect-bot.js";
import type { CommentKind } from "../vocabulary.js";
import { anchorOf, type Fields, fieldAt, isObject } from "./locate-record.js";
import type { restComment, restPull } from "./rest-schema.js";

/**
 * The fields that we read, under REST's names, from a REST record or a GraphQL one, which `gh pr --json` prints too.
 * They are listed one by one because spreading each record slows an import badly.
 */

export function pullAsRest(record: Fields): Record<keyof typeof restPull.shape, unknown> {
  return {
    title: record.title,
    state: record.state,
    merged: record.merged,
    pull_request: record.pull_request,
    closed_at: record.closed_at ?? unlessZero(record.closedAt),
    merged_at: record.merged_at ?? unlessZero(record.mergedAt),
    labels: itemsOf(record.labels),
    files: itemsOf(record.files),
    base: record.base ?? { sha: record.baseRefOid || null },
    ...sharedAsRest(record),
  };
}

export function commentAsRest(record: Fields, kind: CommentKind): Record<keyof typeof restComment.shape, unknown> {
  return {
    id: restId(record),
    state: record.state,
    path: record.path,
    line: record.line,
    author_association: record.author_association ?? record.authorAssociation,
    submitted_at: record.submitted_at ?? record.submittedAt,
    original_line: record.original_line ?? record.originalLine,
    diff_hunk: record.diff_hunk ?? (record.diffHunk || null),
    original_commit_id: record.original_commit_id ?? fieldAt(record.originalCommit, "oid"),
    in_reply_to_id: record.in_reply_to_id ?? restId(record.replyTo),
    pull_request_review_id: record.pull_request_review_id ?? restId(record.pullRequestReview),
    minimized: record.isMinimized ? record.minimizedReason || "hidden" : null,
    ...sharedAsRest(record, kind),
  };
}

function sharedAsRest(record: Fields, kind?: CommentKind) {
  return {
    user: record.user ?? userOf(record.author, kind),
    body: record.body ?? record.bodyText,
    created_at: record.created_at ?? record.createdAt ?? record.publishedAt,
    updated_at: record.updated_at ?? record.updatedAt,
  };
}

/** Go's way to say that there is no time, which older versions of gh print. */
function unlessZero(time: unknown): unknown {
  return time === "0001-01-01T00:00:00Z" ? null : time;
}

/** gh writes a bot's login as `app/NAME`, and `jq` scripts often leave the login alone in the author's place. */
function userOf(author: unknown, kind?: CommentKind): Fields | null {
  const login = isObject(author) ? author.login : author;
  if (typeof login !== "string" || login === "" || login === "app/") return null;
  const type = login.startsWith("app/") ? "Bot" : fieldAt(author, "__typename");
  if (typeof type !== "string") return { login };
  return { login: restLogin({ __typename: type, login: login.replace(/^app\//, "") }, kind), type };
}

/** The items of a connection, whether it has nodes or edges. Anything else stays as it is. */
export function itemsOf(connection: unknown): unknown {
  if (!isObject(connection) || Array.isArray(connection)) return connection;
  const { nodes, edges } = connection;
  const items = nodes ?? (Array.isArray(edges) ? edges.map((edge) => fieldAt(edge, "node")) : undefined);
  return Array.isArray(items) ? items.filter(Boolean) : items;
}

/** The number by which REST and `sync` know a comment, so that it is stored once whichever way it comes. */
export function restId(record: unknown): unknown {
  if (!isObject(record)) return undefined;
  const { id, fullDatabaseId, databaseId } = record;
  if ("html_url" in record || typeof id === "number" || (typeof id === "string" && /^\d+$/.test(id))) return id;
  const decoded = typeof id === "string" ? numberInNodeId(id) : undefined;
  return fullDatabaseId ?? databaseId ?? anchorOf(record)?.id ?? decoded ?? (id || undefined);
}

/** How many bytes follow MessagePack's marks for an unsigned integer. */
const WIDTHS: Record<number, number> = { 204: 1, 205: 2, 206: 4, 207: 8 };

/**
 * gh gives a review no id but its node id. An old one is `017:PullRequestReview123` in base64, and a new one is a
 * prefix and the MessagePack array `[0, repository, number]`. GitHub promises neither, so any other stays as it is.
 */
function numberInNodeId(id: string): string | undefined {
  const packed = /^[A-Z]{2,4}_([\w-]{4,40})$/.exec(id)?.[1];
  if (!packed) return /^0\d+:[A-Za-z]+(\d{1,20})$/.exec(Buffer.from(id.slice(0, 100), "base64").toString())?.[1];
  const bytes = Buffer.from(packed, "base64url");
  const mark = 3 + (WIDTHS[bytes[2] ?? 0] ?? 0);
  const digits = bytes.subarray(mark + 1);
  if (bytes.readUInt16BE() !== 0x9300 || WIDTHS[bytes[mark] ?? 0] !== digits.length) return undefined;
  return BigInt(`0x${digits.toString("hex")}`).toString();
}
