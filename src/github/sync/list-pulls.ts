import { askGraphql, notAllowed } from "../client/ask-graphql.js";
import { expectShape, Overloaded, oneLine } from "../client/reply.js";
import { type BatchSize, shrinking } from "../client/retry.js";
import { listPullsQuery } from "./queries.js";
import { itemsOf, type ListedNode, listingReply, type Page } from "./replies.js";
import { ownerAndName, type RepoRun } from "./repo-run.js";

export type Order = "CREATED_AT" | "UPDATED_AT";

/** One page of the repository's pulls, newest first, with none left out. */
export function listPulls(
  run: RepoRun,
  order: Order,
  after: string | null,
  size: BatchSize,
): Promise<Page<ListedNode>> {
  return shrinking(run.github.clock, size, async (page) => {
    const ask = async (withCounts: boolean) => {
      const variables = { ...ownerAndName(run.repo.name), order, after, page };
      const { data, errors } = await askGraphql(run.github, listPullsQuery(withCounts), variables);
      const refusal = errors.find(({ type, path }) => type === "FORBIDDEN" && (path?.length ?? 0) <= 2);
      if (refusal) throw notAllowed(oneLine(refusal.message));
      const { pullRequests } = expectShape(listingReply, data).repository;
      if (!pullRequests.nodes) throw new Overloaded("a list without its pulls");
      return pullRequests;
    };

    const counted = await ask(true);
    if (!counted.nodes?.includes(null)) return counted;
    // A count that fails takes its whole pull out of the page. Without the counts, the pull has at least a name.
    const bare = await ask(false);
    if (bare.nodes?.includes(null)) run.github.note(`warning: GitHub's list of ${run.repo.name} withholds a pull.`);
    const known = new Map(itemsOf(counted).map((pull) => [pull.number, pull]));
    return { ...bare, nodes: itemsOf(bare).map((pull) => known.get(pull.number) ?? pull) };
  });
}
