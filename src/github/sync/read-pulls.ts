import { z } from "zod";
import type { PullReading } from "../../store/sync-history.js";
import type { ListedPull } from "../../store/sync-queue.js";
import { askGraphql, CursorRejected } from "../client/ask-graphql.js";
import type { GitHub } from "../client/open-github.js";
import { type ApiError, expectShape, Overloaded, shortMessage } from "../client/reply.js";
import { BatchSize, retryInSmallerBatches } from "../client/retry.js";
import { convertPull } from "./convert-pull.js";
import { MORE_OF_THREAD, moreOfPullQuery, type PullList, READ_PULLS } from "./queries.js";
import {
  commentNode,
  fileNode,
  inlineNode,
  itemsOf,
  labelNode,
  nextCursor,
  nodesReply,
  type Page,
  type PullNode,
  pageOf,
  pullNode,
  reviewNode,
  threadNode,
} from "./replies.js";

export const MAX_PAGE = 100;

/** A pull with the first page of each of its lists, and what went wrong within it. */
export interface FirstPages {
  listed: ListedPull;
  node: PullNode | undefined;
  errors: ApiError[];
}

export type ArrivedPages = FirstPages & { node: PullNode };

export type PullResult = { number: number } & (
  | { gone: true }
  | { gone?: false; reading?: PullReading; error?: string; timedOut?: boolean }
);

/** One request. An error within one pull leaves the others intact. */
export async function readFirstPages(github: GitHub, pulls: ListedPull[], page = MAX_PAGE): Promise<FirstPages[]> {
  const ids = pulls.map(({ nodeId }) => nodeId);
  // Each thread asked for is paid for, whether or not it exists.
  const threads = Math.min(page, Math.max(1, ...pulls.map((pull) => pull.threads)));
  const { data, errors } = await askGraphql(github, READ_PULLS, { ids, threads, page });
  const { nodes } = expectShape(nodesReply, data);
  const arrived = nodes.map((node) => pullNode.safeParse(node).data);
  return pulls.map((listed, index) => ({
    listed,
    node: arrived.find((node) => node?.number === listed.number),
    errors: errors.filter(({ path }) => path?.[1] === index),
  }));
}

/** A large batch can come back short, with smaller counts and no error. What looks so is read again, alone. */
export function isSound(first: FirstPages): first is ArrivedPages {
  const { listed, node, errors } = first;
  if (!node || errors.length > 0) return false;
  const hasAll = (page: Page<unknown> | null, count: number) => (page?.totalCount ?? 0) >= count;
  return (
    hasAll(node.reviewThreads, listed.threads) &&
    hasAll(node.reviews, listed.reviews) &&
    hasAll(node.comments, listed.comments) &&
    commentLists(node).every((page) => !page || nextCursor(page) || isWhole(page))
  );
}

export function hasMorePages(node: PullNode): boolean {
  return [node.labels, node.files, ...commentLists(node)].some((page) => page && nextCursor(page));
}

/** A pull in a request of its own, with pages as small as it takes. */
export function readAlone(github: GitHub, repo: string, listed: ListedPull, pageSize = MAX_PAGE): Promise<PullResult> {
  const size = new BatchSize(MAX_PAGE, pageSize);
  return orFailure(listed, async () => {
    const [first] = await retryInSmallerBatches(github.clock, size, (page) => readFirstPages(github, [listed], page));
    if (first?.node) return readToEnd(github, repo, { ...first, node: first.node }, size);
    const [error] = first?.errors ?? [];
    if (error?.type === "NOT_FOUND" && error.path?.length === 2) return { number: listed.number, gone: true };
    return { number: listed.number, error: shortMessage(error?.message ?? "GitHub's reply lacks the pull") };
  });
}

/** Pages every list of the pull to its end. */
export function readToEnd(
  github: GitHub,
  repo: string,
  { listed, node, errors }: ArrivedPages,
  size = new BatchSize(MAX_PAGE),
): Promise<PullResult> {
  // A huge pull has no list of files, with or without an error. Its comments are still worth having.
  const problems = errors.filter(({ path }) => path?.[2] !== "files");

  async function extend<T>(page: Page<T> | null, item: z.ZodType<T>, id: string, name: PullList, query: string) {
    const reply = z.object({ node: z.object({ [name]: pageOf(item) }) });
    while (page && nextCursor(page)) {
      const next = await retryInSmallerBatches(github.clock, size, async (count) => {
        const answer = await askGraphql(github, query, { id, page: count, after: nextCursor(page) });
        if (name !== "files") problems.push(...answer.errors);
        return answer.errors.length > 0 ? reply.safeParse(answer.data).data : expectShape(reply, answer.data);
      });
      const more = next?.node[name];
      if (!more || more.pageInfo.endCursor === page.pageInfo.endCursor) return;
      Object.assign(page, more, { nodes: [...(page.nodes ?? []), ...(more.nodes ?? [null])] });
    }
  }
  const extendPull = <T>(page: Page<T> | null, item: z.ZodType<T>, name: PullList) =>
    extend(page, item, listed.nodeId, name, moreOfPullQuery(name));

  return orFailure(listed, async () => {
    await extendPull(node.labels, labelNode, "labels");
    await extendPull(node.files, fileNode, "files");
    await extendPull(node.reviews, reviewNode, "reviews");
    await extendPull(node.comments, commentNode, "comments");
    await extendPull(node.reviewThreads, threadNode, "reviewThreads");
    for (const { id, comments } of itemsOf(node.reviewThreads)) {
      await extend(comments, inlineNode, id, "comments", MORE_OF_THREAD);
    }
    const whole = problems.length === 0 && commentLists(node).every(isWhole);
    const error = problems[0] && shortMessage(problems[0].message || "GitHub gave an error");
    return { number: listed.number, reading: { ...convertPull(repo, node), whole }, error };
  });
}

function commentLists(node: PullNode): (Page<unknown> | null)[] {
  const threads = itemsOf(node.reviewThreads).map(({ comments }) => comments);
  return [node.reviews, node.comments, node.reviewThreads, ...threads];
}

function isWhole(page: Page<unknown> | null): boolean {
  return page !== null && itemsOf(page).length >= (page.totalCount ?? 0);
}

async function orFailure({ number }: ListedPull, read: () => Promise<PullResult>): Promise<PullResult> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof Overloaded) return { number, error: error.symptom, timedOut: true };
    if (error instanceof CursorRejected) return { number, error: "it changed while it was being read" };
    throw error;
  }
}
