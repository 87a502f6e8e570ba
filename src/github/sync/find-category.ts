import { categoryMatcher } from "../../config/match-category.js";
import { timestamp } from "../../config/parse-date.js";
import type { Category } from "../../config/resolve-category.js";
import { queueChanged } from "../../store/sync-queue.js";
import { ALL_TIME, atomically, lastSearched, recordSearch } from "../../store/sync-state.js";
import { askGraphql } from "../client/ask-graphql.js";
import { expectShape } from "../client/reply.js";
import { BatchSize, shrinking } from "../client/retry.js";
import { mergedPullsQuery, SEARCH_PULLS } from "./queries.js";
import { MAX_PAGE } from "./read-pulls.js";
import { itemsOf, type ListedNode, listingReply, nextCursor, type Page, searchReply } from "./replies.js";
import { ownerAndName, type RepoRun, serverNow } from "./repo-run.js";
import { type Period, searchesFor } from "./search-terms.js";

/** The search index can lag by hours. */
const OVERLAP_MS = 86_400_000;
/** Listing files is slow work for GitHub. */
const PAGE_WITH_FILES = 50;

export interface Wanted extends Period {
  /** How many of the most recently active pulls to take. */
  pulls: number;
}

type AskPage = (paging: { page: number; after: string | null }) => Promise<Page<ListedNode | null>>;

/** Queues a category's recent merged pulls. After the first time it looks only at those updated since. */
export async function findCategory(run: RepoRun, category: Category, wanted: Wanted): Promise<void> {
  const { store, repo } = run;
  const searches = searchesFor(repo.name, category, wanted);
  const key = JSON.stringify([searches, category.routing.paths, wanted.since, wanted.until, wanted.pulls]);
  const [startedAt, last] = [serverNow(run), lastSearched(store, repo, key)];
  const floor = last ? timestamp(Date.parse(last) - OVERLAP_MS) : (wanted.since ?? ALL_TIME);
  const take = (ask: AskPage, pageSize = MAX_PAGE) => takeRecent(run, ask, new BatchSize(pageSize), wanted, floor);
  run.progress.update(`${repo.name}: finding ${category.title} pulls`);

  const found: ListedNode[] = [];
  for (const search of searches) found.push(...(await take(searching(run, search))));
  if (category.routing.paths.length > 0) {
    const matches = categoryMatcher(category.routing);
    const filesOf = (pull: ListedNode) => itemsOf(pull.files).map(({ path }) => path);
    const recent = await take(listing(run, true), PAGE_WITH_FILES);
    found.push(...recent.filter((pull) => matches({ title: null, labels: null, files: filesOf(pull) })));
  } else if (searches.length === 0) found.push(...(await take(listing(run, false))));

  const distinct = [...new Map(found.map((pull) => [pull.number, pull])).values()];
  distinct.sort((a, b) => Date.parse(b.updatedAt) - Date.parse(a.updatedAt) || b.number - a.number);
  atomically(store, () => {
    queueChanged(store, repo, distinct.slice(0, wanted.pulls));
    recordSearch(store, repo, key, startedAt);
  });
}

function searching({ github, repo }: RepoRun, search: string): AskPage {
  return async (paging) => {
    const page = expectShape(searchReply, (await askGraphql(github, SEARCH_PULLS, { search, ...paging })).data).search;
    return { ...page, nodes: itemsOf(page).filter((pull) => pull?.repository?.id === repo.nodeId) };
  };
}

function listing({ github, repo }: RepoRun, withFiles: boolean): AskPage {
  return async (paging) => {
    const { data } = await askGraphql(github, mergedPullsQuery(withFiles), { ...ownerAndName(repo.name), ...paging });
    return expectShape(listingReply, data).repository.pullRequests;
  };
}

/** Reads a list that is sorted by update, until it has enough pulls merged in the period or reaches `floor`. */
async function takeRecent(run: RepoRun, ask: AskPage, size: BatchSize, wanted: Wanted, floor: string) {
  const { since = ALL_TIME, until, pulls: limit } = wanted;
  const inPeriod = ({ mergedAt }: ListedNode) => mergedAt && mergedAt >= since && (!until || mergedAt <= until);
  const taken: ListedNode[] = [];
  let after: string | null = null;
  do {
    const page: Page<ListedNode | null> = await shrinking(run.github.clock, size, (count) =>
      ask({ page: count, after }),
    );
    const pulls = itemsOf<ListedNode>(page);
    taken.push(...pulls.filter(inPeriod));
    after = pulls.some(({ updatedAt }) => updatedAt < floor) ? null : nextCursor(page);
  } while (after !== null && taken.length < limit);
  return taken.slice(0, limit);
}
