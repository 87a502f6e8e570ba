import type { Store } from "../../store/open-store.js";
import type { CommentFilter } from "../../store/query/comment-filter.js";
import { lendReadings, unreadPulls } from "../../store/query/unread-pulls.js";
import type { CommentKind, Concern, Outcome } from "../../vocabulary.js";
import { knownRepos } from "../known-repos.js";
import type { SearchRequest, SearchResult } from "./search-history.js";

export type Search = (store: Store, request: SearchRequest) => SearchResult;

export interface SearchOptions {
  repo?: string[];
  category?: string[];
  concern?: Concern[];
  outcome?: Outcome[];
  kind?: CommentKind[];
  path?: string[];
  author?: string[];
  since?: string;
  until?: string;
  bots?: boolean;
  limit: number;
  exhaustive?: boolean;
  /** The config's file. */
  config?: string;
}

/** How many of the best threads are read on the spot for a concern or an outcome: about a second's work. */
const THREADS_READ = 300;

/** Globs, categories and mining are loaded only for a filter that needs them: each costs more than a search. */
export async function runSearch(store: Store, search: Search, options: SearchOptions): Promise<SearchResult> {
  const { concern: concerns, outcome: outcomes, limit, exhaustive } = options;
  const filter = await buildFilter(store, options);
  if (!concerns && !outcomes) return search(store, { filter, limit, exhaustive });

  // Only mining gives a comment a concern and an outcome, and it may never have read these.
  const { readPulls } = await import("../read-pulls.js");
  const wide = search(store, {
    filter,
    exhaustive,
    limit: exhaustive ? Number.MAX_SAFE_INTEGER : Math.max(limit, THREADS_READ),
  });
  const found = new Set(wide.threads.map(({ repo, pull }) => `${repo}#${pull}`));
  const unread = unreadPulls(store).filter(({ repo, number }) => found.has(`${repo}#${number}`));
  lendReadings(store, readPulls(store, unread, options.config));
  const result = search(store, { filter: { ...filter, concerns, outcomes }, limit, exhaustive });
  return { ...result, exhaustive: result.exhaustive && !(wide.more && unread.length > 0) };
}

async function buildFilter(store: Store, options: SearchOptions): Promise<CommentFilter> {
  const { category, kind: kinds, path, since, until, config } = options;
  const repos = options.repo?.flatMap((repo) => knownRepos(store, repo));
  const authors = options.author?.map((login) => login.trim().replace(/^@/, ""));
  // To name an author is to ask for their comments, bot or not.
  const filter: CommentFilter = { repos, authors, kinds, since, until, bots: options.bots || authors !== undefined };
  if (path) filter.path = (await import("../../paths/match-paths.js")).pathMatcher(path);
  if (category) filter.pulls = (await import("../category-pulls.js")).categoryPulls(store, category, repos, config);
  return filter;
}
