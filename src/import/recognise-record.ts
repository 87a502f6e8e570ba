import type { CommentKind } from "../vocabulary.js";
import { restId } from "./graphql-fields.js";
import { anchorOf, type Fields, isObject, type Place } from "./locate-record.js";

/** Where an object stands in a dump, which helps to tell what it is. */
export interface RecordSite {
  /** The way here from the outermost record, such as `reviews[2]`. */
  path: string;
  /** The nearest field name that is not part of a connection's frame. */
  name: string;
  /** Any other pull here is only mentioned. */
  inPull?: boolean;
  /** The kind of comment that the field names promise. */
  kind?: CommentKind;
}

/** A wrapper's field for the pull that its other fields are about. */
export const SUBJECTS = ["pull", "pull_request", "pullRequest", "pr", "issue"];
const COMMENT_FIELDS = [
  "diff_hunk",
  "diffHunk",
  "in_reply_to_id",
  "pull_request_review_id",
  "submitted_at",
  "submittedAt",
];
const PULL_FIELDS = ["mergedAt", "merged_at", "headRefName", "reviews", "reviewThreads", "latestReviews"];
/** What other tools call a comment's text. */
const TEXT_FIELDS = [
  "text",
  "content",
  "comment",
  "comment_body",
  "message",
  "note",
  "bodyHTML",
  "body_text",
  "body_html",
];
const SIGNATURES = ["user", "author", "login", "by", "reviewer"];

export function hasBody(record: Fields): boolean {
  return typeof (record.body ?? record.bodyText) === "string";
}

export function isComment(record: Fields, own: Place | undefined, at: RecordSite): boolean {
  const hasCommentField = COMMENT_FIELDS.some((field) => field in record);
  if (own && (anchorOf(record) || hasCommentField)) return true;
  if ("title" in record) return false;
  // A script may have added the pull's number to each comment. A pull has a state, and an address of its own.
  const mayBePull = "number" in record && ("state" in record || !(record.pull_request_url || record.issue_url));
  if (own) return !mayBePull && (typeof record.id === "number" || "user" in record);
  if (at.kind) return hasBody(record) || (at.kind === "review" && "state" in record && Boolean(restId(record)));
  const isSigned = "user" in record || (isObject(record.author) && "login" in record.author);
  return hasBody(record) && !mayBePull && (isSigned || hasCommentField);
}

export function isPull(record: Fields, own: Place | undefined, { name, path, inPull }: RecordSite): boolean {
  if (!("number" in record || "title" in record)) return own !== undefined && ("state" in record || "author" in record);
  if (own) return true;
  if (inPull || SUBJECTS.some((subject) => isObject(record[subject]))) return false;
  if (record.__typename) return record.__typename === "PullRequest";
  if (/^pull(_?request)?s?$/i.test(name) || PULL_FIELDS.some((field) => field in record)) return true;
  return "number" in record && (path ? name === "search" : "createdAt" in record || "author" in record);
}

export function namesComments(name: string): boolean {
  return kindNamed(name, undefined) !== undefined;
}

export function kindNamed(name: string, outer: CommentKind | undefined): CommentKind | undefined {
  if (/thread|(review|inline)_?comment/i.test(name)) return "inline";
  if (/review(s|_data)?$/i.test(name)) return "review";
  if (!/comment(?!ers)|replies|notes$/i.test(name)) return undefined;
  return outer === "review" || outer === "inline" ? "inline" : "conversation";
}

/** The field that holds a comment's text, where that is not `body`. */
export function otherTextField(record: Fields): string | undefined {
  return hasBody(record) ? undefined : TEXT_FIELDS.find((field) => typeof record[field] === "string");
}

export const textElsewhere = (field: string) => `a comment with its text in "${field}", not in "body", is not read`;

/** Why something that looks like a comment on a pull is not taken for one. */
export function explainUnread(record: Fields, { name, path }: RecordSite): string | undefined {
  const texts = Object.keys(record).filter((field) => typeof record[field] === "string");
  const listed = path.endsWith("]") || path.endsWith("node");
  const textField = otherTextField(record);
  const isSigned = SIGNATURES.some((field) => field in record);
  if (textField && (namesComments(name) || !path || (listed && isSigned && !/commit|event|timeline/i.test(name))))
    return textElsewhere(textField);
  const hasProse = texts.some((field) => /\S \S/.test(String(record[field])) && !/path|title|name/i.test(field));
  return listed && namesComments(name) && hasProse
    ? `a comment with no "body" is not read; ${listFields(record)}`
    : undefined;
}

export function listFields(record: Fields): string {
  const names = Object.keys(record).map((name) => name.slice(0, 30));
  return names.length > 0 ? `its fields are ${names.slice(0, 6).join(", ")}` : "it has no fields";
}
