import { categoryMatcher } from "../../config/match-category.js";
import { timestamp } from "../../config/parse-date.js";
import type { Category } from "../../config/resolve-category.js";
import type { Period } from "../../mining/select-pulls.js";
import { queueChanged } from "../../store/sync-queue.js";
import { ALL_TIME, atomically, recordSearch, searchWatermark } from "../../store/sync-state.js";
import { DAY_MS } from "../../time.js";
import { BatchSize } from "../client/retry.js";
import { type Listing, mergedPulls, searchResults } from "./list-pulls.js";
import { MAX_PAGE } from "./read-pulls.js";
import { itemsOf, type ListedNode, nextCursor } from "./replies.js";
import type { RepoRun } from "./repo-run.js";
import { searchesFor, searchForAnswers } from "./search-terms.js";

/** The search index can lag by hours. */
const OVERLAP_MS = DAY_MS;
/** Listing files is slow work for GitHub. */
const PAGE_WITH_FILES = 50;

type Filter = (pull: ListedNode) => boolean;

export interface Wanted extends Period {
  /** How many of the most recently active pulls to take. */
  pulls: number;
}

/** Queues a category's recent merged pulls. After the first time it looks only at those updated since. */
export async function findCategory(run: RepoRun, category: Category, wanted: Wanted): Promise<void> {
  const { store, repo } = run;
  const key = JSON.stringify([category.routing, category.search, wanted.since, wanted.until, wanted.pulls]);
  const last = searchWatermark(store, repo, key);
  const updatedSince = last ? timestamp(Date.parse(last) - OVERLAP_MS) : (wanted.since ?? ALL_TIME);
  let found: ListedNode[] = [];
  const take = (listing: Listing, pageSize: number, keep?: Filter) => {
    run.progress.update(`${repo.name}: finding ${category.title} pulls`);
    // Once there are enough, only a pull that is more recent than the last of them can take a place.
    const since = found[wanted.pulls - 1]?.updatedAt ?? updatedSince;
    return takeRecent(listing, new BatchSize(pageSize), { updatedSince: since, limit: wanted.pulls, keep });
  };

  // A search reaches far back but cannot see files, so the latest merged pulls are looked at as well.
  const withFiles = category.routing.paths.length > 0;
  const latest = await take(mergedPulls(run, withFiles), withFiles ? PAGE_WITH_FILES : MAX_PAGE);
  const belongs = belongsTo(category, wanted);
  found = mostRecent(latest.filter(belongs), wanted.pulls);
  for (const search of searchesFor(repo.name, category, wanted)) {
    // A search for the tag "[Image]" finds every title with the word. Those must not crowd out the category's own.
    const more = await take(searchResults(run, search), MAX_PAGE, category.search ? undefined : belongs);
    found = mostRecent([...found, ...more], wanted.pulls);
  }

  atomically(store, () => {
    queueChanged(store, repo, found);
    if (latest[0]) recordSearch(store, repo, key, latest[0].updatedAt);
  });
}

/** Queues the pulls on which the team may have answered a finding or given a command, whatever their category. */
export async function findAnswered(run: RepoRun, limit: number): Promise<void> {
  const { store, repo } = run;
  const search = searchForAnswers(repo.name);
  const last = searchWatermark(store, repo, search);
  const updatedSince = last ? timestamp(Date.parse(last) - OVERLAP_MS) : ALL_TIME;
  const found = await takeRecent(searchResults(run, search), new BatchSize(MAX_PAGE), { updatedSince, limit });
  atomically(store, () => {
    queueChanged(store, repo, found);
    if (found[0]) recordSearch(store, repo, search, found[0].updatedAt);
  });
}

function mostRecent(pulls: ListedNode[], limit: number): ListedNode[] {
  return [...new Map(pulls.map((pull) => [pull.number, pull])).values()]
    .sort((a, b) => Date.parse(b.updatedAt) - Date.parse(a.updatedAt) || b.number - a.number)
    .slice(0, limit);
}

function belongsTo({ routing }: Category, { since = ALL_TIME, until }: Period): Filter {
  const matches = categoryMatcher(routing);
  return ({ mergedAt, title, labels, files }) => {
    if (!mergedAt || mergedAt < since || (until && mergedAt > until)) return false;
    const [names, paths] = [itemsOf(labels).map(({ name }) => name), itemsOf(files).map(({ path }) => path)];
    return matches({ title: title ?? null, labels: names, files: paths });
  };
}

/** Reads a list that is sorted by update, until it has enough pulls or has gone back too far. */
async function takeRecent(
  listing: Listing,
  size: BatchSize,
  bounds: { updatedSince: string; limit: number; keep?: Filter },
) {
  const { updatedSince, limit, keep = () => true } = bounds;
  const taken: ListedNode[] = [];
  let after: string | null = null;
  do {
    const page = await listing(after, size);
    const recent = itemsOf(page).filter(({ updatedAt }) => updatedAt >= updatedSince);
    taken.push(...recent.filter(keep));
    after = recent.length < itemsOf(page).length ? null : nextCursor(page);
  } while (after !== null && taken.length < limit);
  return taken.slice(0, limit);
}
