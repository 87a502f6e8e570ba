/**
 * A query costs a point for each hundred connections that it could open, so none is nested under a list of comments.
 * Diff statistics are left out because they fail on large pulls.
 */

const PAGE = "totalCount pageInfo { hasNextPage endCursor }";
const AUTHOR = "author { __typename login }";
const COMMENT = `id fullDatabaseId url body createdAt updatedAt authorAssociation isMinimized minimizedReason ${AUTHOR}`;
const THREAD_STATE = "id isResolved isOutdated";

const INLINE_COMMENT = `${COMMENT} state path line originalLine diffHunk originalCommit { oid }
  replyTo { id fullDatabaseId url } pullRequestReview { id fullDatabaseId url }`;

const LISTED = "id number updatedAt";
const COUNTS = `reviewThreads(first: 1) { totalCount } reviews(first: 1) { totalCount } comments(first: 1) { totalCount }`;

const candidate = (detailed: boolean) =>
  `${LISTED} mergedAt title ${detailed ? `${COUNTS} labels(first: 100) { nodes { name } }` : ""}`;

/** The fields of an item in each of a pull's lists. */
const ITEMS = {
  labels: "name",
  files: "path",
  reviews: `${COMMENT} state submittedAt authorCanPushToRepository`,
  comments: COMMENT,
  reviewThreads: `${THREAD_STATE} comments(first: $page) { ${PAGE} nodes { ${INLINE_COMMENT} } }`,
};
export type PullList = keyof typeof ITEMS;

const list = (name: PullList, paging = "first: $page") => `${name}(${paging}) { ${PAGE} nodes { ${ITEMS[name]} } }`;

export const REPOSITORY = `query Repository($owner: String!, $name: String!) {
  rateLimit { cost }
  repository(owner: $owner, name: $name) { id nameWithOwner }
}`;

/** In each listing, `detailed` adds the parts of a pull that take GitHub work, and so can fail. */
export const listPullsQuery = (detailed: boolean) => `
query ListPulls($owner: String!, $name: String!, $order: IssueOrderField!, $page: Int!, $after: String) {
  rateLimit { cost }
  repository(owner: $owner, name: $name) {
    pullRequests(first: $page, after: $after, orderBy: { field: $order, direction: DESC }) {
      ${PAGE} nodes { ${LISTED} ${detailed ? COUNTS : ""} }
    }
  }
}`;

export const mergedPullsQuery = (detailed: boolean, withFiles: boolean) => `
query MergedPulls($owner: String!, $name: String!, $page: Int!, $after: String) {
  rateLimit { cost }
  repository(owner: $owner, name: $name) {
    pullRequests(first: $page, after: $after, states: [MERGED], orderBy: { field: UPDATED_AT, direction: DESC }) {
      ${PAGE} nodes { ${candidate(detailed)} ${detailed && withFiles ? "files(first: 100) { nodes { path } }" : ""} }
    }
  }
}`;

export const searchPullsQuery = (detailed: boolean) => `
query SearchPulls($search: String!, $page: Int!, $after: String) {
  rateLimit { cost }
  search(query: $search, type: ISSUE, first: $page, after: $after) {
    pageInfo { hasNextPage endCursor }
    nodes { ... on PullRequest { ${candidate(detailed)} repository { id } } }
  }
}`;

export const READ_PULLS = `query ReadPulls($ids: [ID!]!, $threads: Int!, $page: Int!) {
  rateLimit { cost }
  nodes(ids: $ids) {
    ... on PullRequest {
      number url title body state createdAt updatedAt closedAt mergedAt baseRefOid ${AUTHOR}
      ${list("labels")} ${list("files")} ${list("reviews")} ${list("comments")}
      ${list("reviewThreads", "first: $threads")}
    }
  }
}`;

export const moreOfPullQuery = (name: PullList) => `query MoreOfPull($id: ID!, $page: Int!, $after: String) {
  rateLimit { cost }
  node(id: $id) { ... on PullRequest { ${list(name, "first: $page, after: $after")} } }
}`;

export const MORE_OF_THREAD = `query MoreOfThread($id: ID!, $page: Int!, $after: String) {
  rateLimit { cost }
  node(id: $id) {
    ... on PullRequestReviewThread { comments(first: $page, after: $after) { ${PAGE} nodes { ${INLINE_COMMENT} } } }
  }
}`;

export const THREAD_STATES = `query ThreadStates($ids: [ID!]!, $after: String) {
  rateLimit { cost }
  nodes(ids: $ids) {
    ... on PullRequest { reviewThreads(first: 100, after: $after) { ${PAGE} nodes { ${THREAD_STATE} } } }
  }
}`;

export const THREAD_SIGNALS = `query ThreadSignals($ids: [ID!]!, $after: String) {
  rateLimit { cost }
  nodes(ids: $ids) {
    ... on PullRequestReviewThread {
      resolvedBy { login }
      comments(first: 1) { nodes { reactions(first: 100, after: $after) { ${PAGE} nodes { content user { login } } } } }
    }
  }
}`;

/** Each name is both a variable, which holds `REVISION:PATH`, and the field that has that file. */
export const filesQuery = (names: string[]) => `
query Files($owner: String!, $name: String!, ${names.map((name) => `$${name}: String!`).join(", ")}) {
  rateLimit { cost }
  repository(owner: $owner, name: $name) {
    ${names.map((name) => `${name}: object(expression: $${name}) { ... on Blob { text } }`).join("\n")}
  }
}`;
