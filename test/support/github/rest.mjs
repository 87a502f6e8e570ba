import { associationOf, canPush, comment, iso, review, thread } from "./history.mjs";
import { findRepo } from "./resolvers.mjs";

/**
 * The REST calls. For those of a review, a pull also has `head`, `base`, `changes` (items of the files API) and
 * perhaps `diff`; a repository may have `issues` by number, `contents` by commit and path, and `comparisons`
 * by BASE...HEAD.
 */

export const VIEWER = "maintainer";
const NOT_FOUND = { status: 404, body: { message: "Not Found" } };
const unprocessable = (reason) => ({ status: 422, body: { message: "Unprocessable Entity", errors: [reason] } });
const forbidden = (message) => ({ status: 403, body: { message } });
const isApp = (account) => account?.__typename === "Bot";

export function answerRest(standIn, request) {
  const { viewer, method, body: sent } = request;
  if (request.path === "/user")
    return isApp(viewer) ? forbidden("Resource not accessible by integration") : { body: viewer };
  const [, name, area, rest] = /^\/repos\/([^/]+\/[^/]+)\/(\w+)\/(.*)$/.exec(request.path) ?? [];
  const repo = name && findRepo(standIn.repos, name);
  if (!repo) return NOT_FOUND;
  if (area === "contents") return contents(repo.contents?.[request.search.get("ref")]?.[decodeURIComponent(rest)]);
  if (area === "compare") return compare(repo.comparisons?.[rest], request);
  const [number, list = "", id, part] = rest.split("/");
  if (area === "collaborators") return permission(repo, viewer, number);
  if (`${method} ${number}` === "DELETE comments") return deleteComment(repo, Number(list));
  if (area === "issues" && !list) return repo.issues?.[number] ? { body: repo.issues[number] } : NOT_FOUND;
  const pull = repo.pulls.find((one) => one.number === Number(number));
  if (!pull) return NOT_FOUND;

  const url = `https://github.com/${repo.name}/pull/${number}`;
  const present = (one) => presentComment(repo, url, one);
  const paged = (items) => page(items, request.search);
  const reviews = pull.reviews.filter(({ state, author }) => state !== "PENDING" || author.login === viewer?.login);
  const named = reviews.find((one) => one.id === Number(id));
  const pending = reviews.find(({ state }) => state === "PENDING");
  const inline = pull.threads.flatMap(({ path, line, comments }) => comments.map((one) => ({ ...one, path, line })));
  const whilePending = (change) =>
    named && (named === pending ? { body: present(change()) } : unprocessable("The review is not pending."));
  const submit = (one, { body = "" }) => {
    pull.updatedAt = iso(standIn.time);
    return Object.assign(one, { state: "COMMENTED", body, submittedAt: iso(standIn.time) });
  };
  const routes = {
    "GET pulls/": () =>
      request.headers.accept.endsWith("diff") ? diffOf(pull) : { body: presentPull(repo, pull, url) },
    "GET pulls/files": () => paged(pull.changes.slice(0, 3000)),
    "GET issues/comments": () => paged(pull.comments.map(present)),
    "GET pulls/comments": () => paged(inline.filter((one) => one.review?.state !== "PENDING").map(present)),
    "GET pulls/reviews": () => paged(reviews.map(present)),
    "GET pulls/reviews/comments": () => named && paged(inline.filter((one) => one.review === named).map(present)),
    "POST pulls/reviews": () => {
      if (pending) return unprocessable("User can only have one pending review per pull request");
      const refusal = refuseReview(pull, sent);
      const added = refusal ?? addReview(pull, sent, { author: viewer, createdAt: iso(standIn.time) });
      return refusal ?? { body: present(sent.event ? submit(added, sent) : added) };
    },
    "POST pulls/reviews/events": () => whilePending(() => submit(named, sent)),
    "PUT pulls/reviews": () => named && { body: present(Object.assign(named, { body: sent.body })) },
    "DELETE pulls/reviews": () =>
      whilePending(() => {
        pull.reviews = pull.reviews.filter((one) => one !== named);
        pull.threads = pull.threads.filter(({ comments }) => comments[0].review !== named);
        return named;
      }),
  };
  return routes[`${method} ${area}/${list}${part ? `/${part}` : ""}`]?.() ?? NOT_FOUND;
}

/** GitHub tells an app, and anybody who may push. */
function permission(repo, viewer, login) {
  if (!viewer || !(isApp(viewer) || canPush(repo, viewer.login))) {
    return forbidden("Must have push access to view collaborator permission.");
  }
  return { body: { permission: canPush(repo, login) ? "write" : "read" } };
}

function deleteComment(repo, id) {
  for (const pull of repo.pulls) pull.threads = pull.threads.filter(({ comments }) => comments[0].id !== id);
  return { status: 204, text: "" };
}

function presentComment(repo, url, { id, body, author, state, path, line, commit, review, submittedAt }) {
  return {
    ...{ id, body, state, path, line, commit_id: commit, submitted_at: submittedAt },
    user: author && { login: author.login + (isApp(author) ? "[bot]" : ""), type: author.__typename },
    author_association: associationOf(repo, author),
    html_url: `${url}#${id}`,
    pull_request_review_id: review?.id,
  };
}

function presentPull(repo, pull, url) {
  return {
    node_id: `PR ${repo.id} ${pull.number}`,
    html_url: url,
    title: pull.title,
    body: pull.body || null,
    user: pull.author && { login: pull.author.login },
    labels: pull.labels.map((name) => ({ name })),
    changed_files: pull.changes.length,
    head: { sha: pull.head },
    base: { sha: pull.base, repo: { full_name: repo.name } },
  };
}

function page(items, search) {
  const size = Math.min(100, Number(search.get("per_page") ?? 30));
  const number = Number(search.get("page") ?? 1);
  const headers = number * size < items.length ? { link: `<http://127.0.0.1:9/?page=${number + 1}>; rel="next"` } : {};
  return { headers, body: items.slice((number - 1) * size, number * size) };
}

function contents(text) {
  if (text === undefined) return NOT_FOUND;
  if (text.length > 2 ** 20) return { body: { type: "file", encoding: "none", content: "" } };
  return {
    body: { type: "file", encoding: "base64", content: Buffer.from(text).toString("base64").replace(/.{60}/g, "$&\n") },
  };
}

function compare(comparison, { headers }) {
  if (!comparison) return NOT_FOUND;
  if (headers.accept.endsWith("diff")) return diffOf(comparison);
  return { body: { commits: comparison.messages.map((message) => ({ commit: { message } })) } };
}

function diffOf({ changes, diff }) {
  const lines = changes.reduce((sum, file) => sum + file.additions + file.deletions, 0);
  if (changes.length > 300 || lines > 20_000) {
    const errors = [{ resource: "PullRequest", field: "diff", code: "too_large" }];
    return { status: 406, body: { message: "Sorry, the diff exceeded the maximum size.", errors } };
  }
  const section = ({ filename: name, patch }) =>
    `diff --git a/${name} b/${name}\n--- a/${name}\n+++ b/${name}\n${patch}\n`;
  return {
    headers: { "content-type": "application/vnd.github.diff; charset=utf-8" },
    text: diff ?? changes.map(section).join(""),
  };
}

/** Anchors are judged from the hunks' headers, not by the product's parser. */
function refuseReview(pull, { commit_id: commit = pull.head, body = "", comments = [] }) {
  if (![pull.head, ...(pull.earlierHeads ?? [])].includes(commit))
    return unprocessable("The commitOID is not part of the pull request");
  if ([body, ...comments.map((one) => one.body)].some((text) => text.length > 65_536))
    return unprocessable("Body is too long");
  for (const { path, line, side, start_line: first, start_side: firstSide } of comments) {
    const patch = pull.changes.find(({ filename }) => filename === path)?.patch;
    if (!patch) return unprocessable("Path could not be resolved");
    const hunks = [...patch.matchAll(/^@@ -\S+ \+(\d+)(?:,(\d+))? @@/gm)];
    const hunkOf = (at) =>
      hunks.find(([, start, count = 1]) => at >= Number(start) && at < Number(start) + Number(count));
    if (side !== "RIGHT" || !hunkOf(line)) return unprocessable("Line could not be resolved");
    if (first !== undefined && (firstSide !== side || first >= line || hunkOf(first) !== hunkOf(line)))
      return unprocessable("start_line must precede the line, in the same hunk");
  }
}

function addReview(pull, { commit_id: commit = pull.head, body, comments = [] }, written) {
  const added = review(body, { ...written, commit, state: "PENDING" });
  pull.reviews.push(added);
  for (const { path, line, start_line: startLine, body: text } of comments) {
    const opener = comment(text, { ...written, commit, review: added, diffHunk: hunkUpTo(pull, path, line) });
    pull.threads.push(thread([opener], { path, line, startLine }));
  }
  return added;
}

/** A comment's hunk ends at its line. */
function hunkUpTo({ changes }, path, line) {
  const lines = changes.find(({ filename }) => filename === path).patch.split("\n");
  let at = 0;
  const end = lines.findIndex((text) => {
    if (text.startsWith("@@")) at = Number(/\+(\d+)/.exec(text)[1]);
    return /^[ +]/.test(text) && at++ === line;
  });
  return lines.slice(0, end + 1).join("\n");
}
