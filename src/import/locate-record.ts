import type { CommentKind } from "../vocabulary.js";

export type Fields = Record<string, unknown>;

export interface Place {
  repo: string;
  number: number;
  /** The pull's page, without a fragment. */
  url: string;
  /** The page is an issue's, not a pull's. */
  onIssue: boolean;
}

export const ANCHORS = { inline: "discussion_r", review: "pullrequestreview-", conversation: "issuecomment-" };

const PAGE = /^(https?:\/\/[^/\s]+)\/([\w.-]+\/[\w.-]+)\/(pull|issues)\/(\d{1,15})(?:[/#?]|$)/i;
const API =
  /^(https?:\/\/)(?:api\.)?([^/\s]+)(?:\/api\/v3)?\/repos\/([\w.-]+\/[\w.-]+)\/(?:pulls|issues)\/(\d{1,15})$/i;
/** Pages other than pulls and issues that have a text and an author. */
const OTHER_PAGE = /^https?:\/\/[^/\s]+\/[\w.-]+\/[\w.-]+\/(?:commit|discussions|releases)\//i;
const ANCHOR = /#(discussion_r|r|pullrequestreview-|issuecomment-)(\d{1,20})$/;

export function isObject(value: unknown): value is Fields {
  return typeof value === "object" && value !== null;
}

/** The value at the end of `keys`, if the record has all of them. */
export function fieldAt(record: unknown, ...keys: string[]): unknown {
  return keys.reduce((value, key) => (isObject(value) ? value[key] : undefined), record);
}

/** The record's own page. REST's `url` is an API address, and GraphQL's is the page. */
export function pageOf(record: Fields): string | undefined {
  const page = record.html_url ?? fieldAt(record, "_links", "html", "href") ?? record.permalink ?? record.url;
  if (typeof page === "string") return PAGE.test(page) || OTHER_PAGE.test(page) ? page : undefined;
  return typeof record.resourcePath === "string" ? `https://github.com${record.resourcePath}` : undefined;
}

/** A commit, a discussion or a release, or a comment on one. */
export function isOnOtherPage(record: Fields): boolean {
  return OTHER_PAGE.test(pageOf(record) ?? "");
}

/** A comment's page ends in its kind and its id. */
export function anchorOf(record: Fields): { kind: CommentKind; id: string } | undefined {
  const [, prefix, id] = ANCHOR.exec(pageOf(record) ?? "") ?? [];
  if (!id) return undefined;
  if (prefix === ANCHORS.review) return { kind: "review", id };
  return { kind: prefix === ANCHORS.conversation ? "conversation" : "inline", id };
}

/** The pull or issue that the record's own addresses name. */
export function locateRecord(record: Fields): Place | undefined {
  // The issues API marks a pull with this field. Before 2015 every issue had it, with nulls.
  const marked = record.pull_request_url || (record.pull_request && fieldAt(record.pull_request, "html_url") !== null);
  const page = PAGE.exec(pageOf(record) ?? "");
  if (page) {
    const [, origin, repo = "", kind = "", number] = page;
    const onIssue = kind.toLowerCase() === "issues" && !marked;
    return { repo, number: Number(number), url: `${origin}/${repo}/pull/${number}`, onIssue };
  }
  const address = record.pull_request_url ?? record.issue_url ?? record.url;
  const api = typeof address === "string" && API.exec(address);
  if (!api) return undefined;
  const [, scheme, host, repo = "", number] = api;
  const onIssue = "number" in record && /\/issues\/\d+$/.test(String(record.url)) && !marked;
  return { repo, number: Number(number), url: `${scheme}${host}/${repo}/pull/${number}`, onIssue };
}

/** The page of a repository as GraphQL describes one. */
export function repositoryPage(repository: unknown): string | undefined {
  if (!isObject(repository)) return undefined;
  const { url, nameWithOwner, name } = repository;
  if (typeof url === "string") return url;
  const owner = fieldAt(repository, "owner", "login");
  if (typeof nameWithOwner === "string") return `https://github.com/${nameWithOwner}`;
  return typeof owner === "string" && typeof name === "string" ? `https://github.com/${owner}/${name}` : undefined;
}
