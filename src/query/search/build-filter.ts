import type { Store } from "../../store/open-store.js";
import type { CommentFilter } from "../../store/query/comment-filter.js";
import type { CommentKind, Concern, Outcome } from "../../vocabulary.js";
import { knownRepos } from "../known-repos.js";

export interface FilterOptions {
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
}

/** Globs, categories and mining are loaded only for a filter that needs them: each costs more than a search. */
export async function buildFilter(store: Store, options: FilterOptions, configFile?: string): Promise<CommentFilter> {
  const { category, concern, outcome, path, since, until } = options;
  const repos = options.repo?.flatMap((repo) => knownRepos(store, repo));
  const authors = options.author?.map((login) => login.trim().replace(/^@/, ""));
  // To name an author is to ask for their comments, bot or not.
  const bots = options.bots || authors !== undefined;
  const filter: CommentFilter = {
    repos,
    authors,
    bots,
    since,
    until,
    kinds: options.kind,
    concerns: concern,
    outcomes: outcome,
  };
  if (path) filter.path = (await import("../match-paths.js")).pathMatcher(path);
  if (category) filter.pulls = (await import("../category-pulls.js")).categoryPulls(store, category, repos, configFile);
  return filter;
}
