import { associationOf, canPush } from "./history.mjs";
import { searchPulls } from "./search.mjs";

const MAX_FILES = 3000;

function failure(type, message) {
  return Object.assign(new Error(message), { type });
}

const encode = (position) => Buffer.from(`cursor:${position}`).toString("base64");

function decode(cursor) {
  const text = Buffer.from(cursor, "base64").toString();
  if (text.startsWith("cursor:")) return text.slice("cursor:".length);
  throw failure("INVALID_CURSOR_ARGUMENTS", `${cursor} does not appear to be a valid cursor.`);
}

/** With `keyOf`, a cursor is a place in the descending order of keys. Without, it is an offset. */
function connection(items, present, keyOf) {
  return ({ first, after }) => {
    const position = after && decode(after);
    const found = !position ? 0 : keyOf ? items.findIndex((item) => keyOf(item) < position) : Number(position);
    const start = found === -1 ? items.length : found;
    const page = items.slice(start, start + first);
    const end = start + page.length;
    const endCursor = page.length === 0 ? null : encode(keyOf ? keyOf(page.at(-1)) : end);
    return {
      totalCount: items.length,
      pageInfo: { hasNextPage: end < items.length, endCursor },
      nodes: page.map(present),
    };
  };
}

const ANCHORS = { inline: "discussion_r", review: "pullrequestreview-", conversation: "issuecomment-" };

function presentComment(repo, pullUrl, kind, comment) {
  return {
    authorAssociation: associationOf(repo, comment.author),
    authorCanPushToRepository: canPush(repo, comment.author?.login),
    updatedAt: comment.createdAt,
    submittedAt: comment.state === "PENDING" ? null : comment.createdAt,
    isMinimized: Boolean(comment.minimizedReason),
    fullDatabaseId: String(comment.id),
    url: `${pullUrl}#${ANCHORS[kind]}${comment.id}`,
    ...comment,
    reactions: connection(comment.reactions ?? [], (reaction) => reaction),
    id: `${kind}_${comment.id}`,
  };
}

function presentThread(repo, pull, thread) {
  const url = `https://github.com/${repo.name}/pull/${pull.number}`;
  const [root] = thread.comments;
  const present = (comment) => ({
    state: comment.review?.state === "PENDING" ? "PENDING" : "SUBMITTED",
    path: thread.path,
    line: thread.outdated ? null : thread.line,
    originalLine: thread.line,
    diffHunk: "@@ -9,1 +9,2 @@\n context\n+added",
    originalCommit: comment.commit && { oid: comment.commit },
    replyTo: comment === root ? null : presentComment(repo, url, "inline", root),
    pullRequestReview: comment.review && presentComment(repo, url, "review", comment.review),
    ...presentComment(repo, url, "inline", comment),
  });
  return {
    __typename: "PullRequestReviewThread",
    id: `PRRT ${repo.id} ${pull.number} ${thread.id}`,
    isResolved: thread.resolved,
    isOutdated: thread.outdated,
    resolvedBy: thread.resolved ? thread.resolvedBy : null,
    comments: connection(thread.comments, present),
  };
}

/** `pull.broken` names a field that always fails. */
function presentPull(repo, pull) {
  const url = `https://github.com/${repo.name}/pull/${pull.number}`;
  const node = {
    ...pull,
    __typename: "PullRequest",
    id: `PR ${repo.id} ${pull.number}`,
    url,
    baseRefOid: pull.base ?? "0".repeat(40),
    repository: { id: repo.id, nameWithOwner: repo.name },
    labels: connection(pull.labels, (name) => ({ name })),
    files: pull.files && connection(pull.files.slice(0, MAX_FILES), (path) => ({ path })),
    reviews: connection(pull.reviews, (review) => presentComment(repo, url, "review", review)),
    comments: connection(pull.comments, (comment) => presentComment(repo, url, "conversation", comment)),
    reviewThreads: connection(pull.threads, (thread) => presentThread(repo, pull, thread)),
  };
  if (pull.broken) node[pull.broken] = () => failure("SERVICE_UNAVAILABLE", `The ${pull.broken} are unavailable.`);
  return node;
}

function presentRepo(repo, { offsetCursors }) {
  const pullRequests = ({ states, orderBy, ...paging }) => {
    const time = { CREATED_AT: "createdAt", UPDATED_AT: "updatedAt" }[orderBy.field];
    if (orderBy.direction !== "DESC") throw new Error("The stand-in lists pulls newest first only.");
    const keyed = repo.pulls
      .filter((pull) => !states || states.includes(pull.state))
      .map((pull) => ({ pull, key: pull[time] + String(pull.number).padStart(9, "0") }))
      .sort((a, b) => (a.key < b.key ? 1 : -1));
    return connection(
      keyed,
      ({ pull }) => presentPull(repo, pull),
      offsetCursors ? undefined : ({ key }) => key,
    )(paging);
  };
  const object = ({ expression }) => {
    const [, number, path] = /^refs\/pull\/(\d+)\/head:(.*)$/.exec(expression);
    const text = repo.contents?.[repo.pulls.find((pull) => pull.number === Number(number))?.head]?.[path];
    return text === undefined ? null : { __typename: "Blob", text };
  };
  return { id: repo.id, nameWithOwner: repo.name, pullRequests, object };
}

export function findRepo(repos, wanted) {
  return repos.find(({ name, formerNames }) =>
    [name, ...formerNames].some((one) => one.toLowerCase() === wanted.toLowerCase()),
  );
}

/** The root of GitHub's schema, over the stand-in's history. */
export function rootOf(standIn, rateLimit) {
  const node = ({ id }) => {
    const [, repoId, number, threadId] = id.split(" ");
    const repo = standIn.repos.find((one) => one.id === repoId);
    // Most histories are numbered in order, and the benchmark's is too long to search.
    const isIt = (one) => one?.number === Number(number);
    const pull = [repo?.pulls[number - 1]].find(isIt) ?? repo?.pulls.find(isIt);
    const thread = pull?.threads.find((one) => String(one.id) === threadId);
    if (threadId ? thread : pull) return thread ? presentThread(repo, pull, thread) : presentPull(repo, pull);
    return failure("NOT_FOUND", `Could not resolve to a node with the global id of '${id}'`);
  };
  return {
    rateLimit,
    node,
    nodes: ({ ids }) => ids.map((id) => node({ id })),
    repository({ owner, name }) {
      const repo = findRepo(standIn.repos, `${owner}/${name}`);
      if (repo) return presentRepo(repo, standIn);
      return failure("NOT_FOUND", `Could not resolve to a Repository with the name '${owner}/${name}'.`);
    },
    search({ query, ...paging }) {
      const { repo, pulls } = searchPulls(standIn.repos, query, standIn.advancedSearch);
      return connection(pulls, (pull) => presentPull(repo, pull))(paging);
    },
  };
}
