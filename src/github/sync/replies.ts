import { z } from "zod";
import { timestamp } from "../../config/parse-date.js";

/** The shapes of the replies to queries.ts, as nullable as GitHub's schema says that they are. */

const time = z.string().transform(Date.parse).pipe(z.number()).transform(timestamp);
const actor = z.object({ __typename: z.string(), login: z.string() }).nullable();
export type Actor = z.infer<typeof actor>;

const nodesOf = <T extends z.ZodType>(item: T) => z.array(item.nullable()).nullable();

export interface Page<T> {
  totalCount?: number;
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
  nodes: (T | null)[] | null;
}

export function pageOf<T>(item: z.ZodType<T>): z.ZodType<Page<T>> {
  const pageInfo = z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() });
  return z.object({ totalCount: z.number().optional(), pageInfo, nodes: nodesOf(item) });
}

export function itemsOf<T>(page: Pick<Page<T>, "nodes"> | null | undefined): T[] {
  return page?.nodes?.filter((node) => node !== null) ?? [];
}

export function nextCursor({ pageInfo }: Page<unknown>): string | null {
  return pageInfo.hasNextPage ? pageInfo.endCursor : null;
}

const numbered = z.object({
  id: z.string(),
  fullDatabaseId: z.union([z.string(), z.int()]).nullable(),
  url: z.string(),
});
export type Numbered = z.infer<typeof numbered>;

export const commentNode = numbered.extend({
  body: z.string(),
  createdAt: time,
  updatedAt: time,
  author: actor,
  authorAssociation: z.string(),
  isMinimized: z.boolean(),
  minimizedReason: z.string().nullable(),
});
export type CommentNode = z.infer<typeof commentNode>;

export const reviewNode = commentNode.extend({
  state: z.string(),
  submittedAt: time.nullable(),
  authorCanPushToRepository: z.boolean(),
});

export const inlineNode = commentNode.extend({
  state: z.string(),
  path: z.string(),
  line: z.int().nullable(),
  originalLine: z.int().nullable(),
  diffHunk: z.string(),
  originalCommit: z.object({ oid: z.string() }).nullable(),
  replyTo: numbered.nullable(),
  pullRequestReview: numbered.nullable(),
});

const threadState = z.object({ id: z.string(), isResolved: z.boolean(), isOutdated: z.boolean() });
export type ThreadStateNode = z.infer<typeof threadState>;

export const threadNode = threadState.extend({ comments: pageOf(inlineNode) });
export type ThreadNode = z.infer<typeof threadNode>;

export const labelNode = z.object({ name: z.string() });
export const fileNode = z.object({ path: z.string() });

export const pullNode = z.object({
  number: z.int(),
  url: z.string(),
  title: z.string(),
  body: z.string(),
  state: z
    .string()
    .toLowerCase()
    .pipe(z.enum(["open", "closed", "merged"])),
  createdAt: time,
  updatedAt: time,
  closedAt: time.nullable(),
  mergedAt: time.nullable(),
  baseRefOid: z.string(),
  author: actor,
  labels: pageOf(labelNode).nullable(),
  files: pageOf(fileNode).nullable(),
  reviews: pageOf(reviewNode).nullable(),
  comments: pageOf(commentNode),
  reviewThreads: pageOf(threadNode),
});
export type PullNode = z.infer<typeof pullNode>;

const count = z
  .object({ totalCount: z.int() })
  .nullish()
  .transform((list) => list?.totalCount ?? 0);

const listedNode = z
  .object({
    id: z.string(),
    number: z.int(),
    updatedAt: time,
    reviewThreads: count,
    reviews: count,
    comments: count,
    mergedAt: time.nullish(),
    title: z.string().optional(),
    labels: z.object({ nodes: nodesOf(labelNode) }).nullish(),
    files: z.object({ nodes: nodesOf(fileNode) }).nullish(),
    repository: z.object({ id: z.string() }).optional(),
  })
  .transform(({ id, reviewThreads, ...rest }) => ({ nodeId: id, threads: reviewThreads, ...rest }));
export type ListedNode = z.infer<typeof listedNode>;

export const repositoryReply = z.object({
  repository: z.object({ id: z.string(), nameWithOwner: z.string() }).nullish(),
});
export const listingReply = z.object({ repository: z.object({ pullRequests: pageOf(listedNode) }) });
export const searchReply = z.object({ search: pageOf(listedNode) });
export const nodesReply = z.object({ nodes: z.array(z.unknown()) });
export const threadStatesReply = z.object({
  nodes: z.array(z.object({ reviewThreads: pageOf(threadState) }).nullable()),
});

const person = z.object({ login: z.string() }).nullable();
const reacted = z.object({ reactions: pageOf(z.object({ content: z.string(), user: person })) });
export const threadSignalsReply = z.object({
  nodes: z.array(z.object({ resolvedBy: person, comments: z.object({ nodes: nodesOf(reacted) }) }).nullable()),
});
