import type { Store } from "../../store/open-store.js";
import type { CommentFilter } from "../../store/query/comment-filter.js";
import {
  type FoundComment,
  foundReader,
  type Ranking,
  rankComments,
  type TextQuery,
} from "../../store/query/search-comments.js";
import { cutSnippet, type Snippet } from "./cut-snippet.js";
import type { Term } from "./parse-search.js";
import { everyTermQueries, keyTerms, someTermQueries } from "./plan-search.js";

export type Match = Pick<FoundComment, "commentId" | "author" | "createdAt" | "url" | "body"> & Snippet;

/** A review body or a conversation comment is a thread of its own. */
export interface FoundThread extends Pick<FoundComment, "repo" | "pull" | "title" | "kind" | "path" | "line" | "url"> {
  threadId: string;
  /** With `--like`: from 0 to 1. */
  similarity?: number;
  /** The best first. */
  matches: Match[];
}

export interface SearchResult {
  /** `some`: no comment holds every word, so these hold some of them. */
  matched: "all" | "some" | "similar";
  /** The limit left threads out. */
  more: boolean;
  /** False when too many comments matched to rank them all. */
  exhaustive: boolean;
  threads: FoundThread[];
}

export interface SearchRequest {
  filter: CommentFilter;
  limit: number;
  exhaustive?: boolean;
}

/** Few threads have more matching comments than this. */
const MATCHES_PER_THREAD = 10;
const MAX_CANDIDATES = 2 ** 31;

export function searchHistory(store: Store, terms: Term[], request: SearchRequest): SearchResult {
  const result = collect(store, terms, everyTermQueries(terms), request);
  const key = result.threads.length > 0 ? [] : keyTerms(terms);
  if (key.length === 0 || (terms.length === 1 && key[0]?.text === terms[0]?.text)) return { matched: "all", ...result };

  const withKey = key.length === terms.length ? result : collect(store, key, everyTermQueries(key), request);
  // Here the few comments that hold the rarest word are the answer, wherever they are stored.
  const found =
    withKey.threads.length > 0 ? withKey : collect(store, key, someTermQueries(key), { ...request, exhaustive: true });
  return { matched: found.threads.length > 0 ? "some" : "all", ...found };
}

function collect(store: Store, terms: Term[], queries: TextQuery[], request: SearchRequest) {
  const { found, cut, exhaustive } = rank(store, queries, request);
  const threads = new Map<string, Set<number>>();
  for (const { id, thread } of found) threads.set(thread, (threads.get(thread) ?? new Set<number>()).add(id));

  const read = foundReader(
    store,
    terms.filter((term) => !term.literal),
  );
  const substrings = terms.map(({ text }) => text);
  const shown = [...threads.values()].slice(0, request.limit).flatMap((ids) => {
    const comments = [...ids].map(read);
    const matches = comments.map((comment) => toMatch(comment, cutSnippet(comment.marked, substrings)));
    return comments.slice(0, 1).map((first) => toThread(first, matches));
  });
  return { more: cut || threads.size > request.limit, exhaustive, threads: shown };
}

/** The queries' matches, the most exact first. A looser use of the index is skipped once there are enough. */
function rank(store: Store, queries: TextQuery[], { filter, limit, exhaustive }: SearchRequest) {
  const bounds = { limit: Math.min((limit + 1) * MATCHES_PER_THREAD, MAX_CANDIDATES), exhaustive };
  const rankings: Ranking[] = [];
  const found = () => rankings.flatMap(({ best }) => best);
  for (const query of queries) {
    const enough = new Set(found().map(({ thread }) => thread)).size > limit;
    if (query.unspaced || !enough) rankings.push(rankComments(store, query, filter, bounds));
  }
  return {
    found: found().sort((a, b) => b.exact - a.exact),
    cut: rankings.some(({ cut }) => cut),
    exhaustive: rankings.every(({ exhaustive }) => exhaustive),
  };
}

export function toMatch({ commentId, author, createdAt, url, body }: FoundComment, snippet: Snippet): Match {
  return { commentId, author, createdAt, url, ...snippet, body };
}

export function toThread(comment: FoundComment, matches: Match[]): FoundThread {
  const { repo, pull, title, kind, threadId, commentId, path, line, url } = comment;
  return { repo, pull, title, kind, threadId: threadId ?? commentId, path, line, url, matches };
}
