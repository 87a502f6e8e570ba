import { askGraphql, notAllowed } from "../client/ask-graphql.js";
import { expectShape, Overloaded, shortMessage } from "../client/reply.js";
import { type BatchSize, retryInSmallerBatches } from "../client/retry.js";
import { listPullsQuery, mergedPullsQuery, searchPullsQuery } from "./queries.js";
import { itemsOf, type ListedNode, listingReply, type Page, searchReply } from "./replies.js";
import { ownerAndName, type RepoRun } from "./repo-run.js";

/** A list of pulls, newest first: it gives the page that follows a cursor. */
export type Listing = (after: string | null, size: BatchSize) => Promise<Page<ListedNode>>;

type Ask = (paging: { after: string | null; page: number }, detailed: boolean) => Promise<Page<ListedNode>>;

export function allPulls(run: RepoRun, order: "CREATED_AT" | "UPDATED_AT"): Listing {
  return listing(run, (paging, detailed) => askRepository(run, listPullsQuery(detailed), { order, ...paging }));
}

export function mergedPulls(run: RepoRun, withFiles: boolean): Listing {
  return listing(run, (paging, detailed) => askRepository(run, mergedPullsQuery(detailed, withFiles), paging));
}

export function searchResults(run: RepoRun, search: string): Listing {
  return listing(run, async (paging, detailed) => {
    const { data } = await askGraphql(run.github, searchPullsQuery(detailed), { search, ...paging });
    const page = expectShape(searchReply, data).search;
    return { ...page, nodes: page.nodes?.filter((pull) => !pull || pull.repository?.id === run.repo.nodeId) ?? null };
  });
}

async function askRepository({ github, repo }: RepoRun, query: string, variables: object): Promise<Page<ListedNode>> {
  const { data, errors } = await askGraphql(github, query, { ...ownerAndName(repo.name), ...variables });
  const refusal = errors.find(({ type, path }) => type === "FORBIDDEN" && (path?.length ?? 0) <= 2);
  if (refusal) throw notAllowed(shortMessage(refusal.message));
  return expectShape(listingReply, data).repository.pullRequests;
}

/**
 * A detail that fails takes its whole pull out of the page, and one that times out would block the list for good. So
 * such a page is asked for again without details: the pull then has at least a name, and the queue deals with it.
 */
function listing({ github, repo }: RepoRun, ask: Ask): Listing {
  return (after, size) =>
    retryInSmallerBatches(github.clock, size, async (page) => {
      const detailed = await ask({ after, page }, true).catch((error) => {
        if (!(error instanceof Overloaded) || page > 1) throw error;
        return undefined;
      });
      if (detailed?.nodes && !detailed.nodes.includes(null)) return detailed;

      const bare = await ask({ after, page }, false);
      if (!bare.nodes) throw new Overloaded("a list without its pulls");
      if (bare.nodes.includes(null)) github.note(`warning: GitHub withholds a pull from its list of ${repo.name}.`);
      const known = new Map(itemsOf(detailed).map((pull) => [pull.number, pull]));
      return { ...bare, nodes: itemsOf(bare).map((pull) => known.get(pull.number) ?? pull) };
    });
}
