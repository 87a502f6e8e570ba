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
import { type SearchTerm, toTerm } from "./parse-search.js";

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

/** The words that frame a question, and say nothing of its subject. */
const FRAMING = new Set(
  `a about an and any anyone are as at be before by can did do does for from has have how i if in is it near not of on
   or should that the this to was we what when where who why with you 的 了 是 吗 有 在 这 这个 没有 是否`.split(/\s+/),
);

const texts = (terms: SearchTerm[]) => terms.map(({ text }) => text);

export function searchHistory(store: Store, terms: SearchTerm[], request: SearchRequest): SearchResult {
  const result = collect(store, terms, everyTermQueries(terms), request);
  const key = result.threads.length > 0 ? [] : keyTerms(terms);
  if (key.length === 0 || (terms.length === 1 && key[0]?.text === terms[0]?.text)) return { matched: "all", ...result };

  const withKey = key.length === terms.length ? result : collect(store, key, everyTermQueries(key), request);
  // Here the few comments that hold the rarest word are the answer, wherever they are stored.
  const found =
    withKey.threads.length > 0 ? withKey : collect(store, key, someTermQueries(key), { ...request, exhaustive: true });
  return { matched: found.threads.length > 0 ? "some" : "all", ...found };
}

function collect(store: Store, terms: SearchTerm[], queries: TextQuery[], request: SearchRequest) {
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

/** The ways to find comments that hold every term, the most exact first. */
function everyTermQueries(terms: SearchTerm[]): TextQuery[] {
  const phrases = terms.filter((term) => term.indexed);
  const all = texts(terms);
  const preferred = terms.length > 1 ? [all.join(" "), ...all] : all;
  // A word that touches Chinese text is not a word of its own in the index.
  const amongUnspaced = { phrases: [], substrings: all, unspaced: true, preferred };
  if (terms.some((term) => term.unspaced)) return [amongUnspaced];

  const literal = texts(terms.filter((term) => term.literal));
  const asTyped = all.join(" ");
  const inARow = terms.length > 1 && terms.every(({ indexed, prefix }) => indexed && !prefix);
  return [
    ...(inARow ? [{ phrases: [{ text: asTyped, prefix: false }], substrings: [asTyped], preferred }] : []),
    ...(all.length > literal.length ? [{ phrases, substrings: all, preferred }] : []),
    { phrases, substrings: literal, preferred },
    ...(phrases.length > 0 ? [amongUnspaced] : []),
  ];
}

/** The terms that carry a question's meaning, with a Chinese or Japanese sentence cut into its words. */
function keyTerms(terms: SearchTerm[]): SearchTerm[] {
  const split = ({ text }: SearchTerm) =>
    [...new Intl.Segmenter("zh", { granularity: "word" }).segment(text)]
      .filter(({ isWordLike, segment }) => isWordLike && segment.length > 1)
      .map(({ segment }) => toTerm(segment));
  return terms
    .flatMap((term) => (term.unspaced ? split(term) : term))
    .filter(({ text }) => !FRAMING.has(text.toLowerCase()));
}

/** The ways to find comments that hold some of the terms. */
function someTermQueries(terms: SearchTerm[]): TextQuery[] {
  const phrases = terms.filter((term) => term.indexed && !term.literal);
  const all = texts(terms);
  return [
    ...(terms.some((term) => term.unspaced) ? [{ phrases: [], substrings: all, unspaced: true, preferred: all }] : []),
    ...(phrases.length > 0 ? [{ phrases, substrings: [], preferred: [] }] : []),
  ].map((query) => ({ ...query, any: true }));
}
