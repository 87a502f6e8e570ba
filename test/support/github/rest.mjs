import { comment, review, thread, user } from "./history.mjs";
import { findRepo } from "./resolvers.mjs";

/**
 * The REST calls that review makes. For these a pull also has `head`, `base`, `changes` (items of the files API) and
 * perhaps `diff`; a repository may have `issues` by number, and `contents` by commit and path.
 */

export const VIEWER = "maintainer";
const NOT_FOUND = { status: 404, body: { message: "Not Found" } };
const unprocessable = (reason) => ({ status: 422, body: { message: "Unprocessable Entity", errors: [reason] } });

export function answerRest(standIn, request) {
  const [, name, area, rest] = /^\/repos\/([^/]+\/[^/]+)\/(pulls|issues|contents)\/(.*)$/.exec(request.path) ?? [];
  const repo = name && findRepo(standIn.repos, name);
  if (!repo) return NOT_FOUND;
  if (area === "contents") return contents(repo.contents?.[request.search.get("ref")]?.[decodeURIComponent(rest)]);
  const [number, list = "", id, part] = rest.split("/");
  if (area === "issues" && !list) return repo.issues?.[number] ? { body: repo.issues[number] } : NOT_FOUND;
  const pull = repo.pulls.find((one) => one.number === Number(number));
  if (!pull) return NOT_FOUND;

  const url = `https://github.com/${repo.name}/pull/${number}`;
  const present = (one) => presentComment(url, one);
  const paged = (items) => page(items, request.search);
  const named = pull.reviews.find((one) => one.id === Number(id));
  const inline = pull.threads.flatMap(({ path, line, comments }) => comments.map((one) => ({ ...one, path, line })));
  const routes = {
    "GET pulls/": () =>
      request.headers.accept.endsWith("diff") ? diffOf(pull) : { body: presentPull(repo, pull, url) },
    "GET pulls/files": () => paged(pull.changes.slice(0, 3000)),
    "GET issues/comments": () => paged(pull.comments.map(present)),
    "GET pulls/comments": () => paged(inline.filter((one) => one.review?.state !== "PENDING").map(present)),
    "GET pulls/reviews": () => paged(pull.reviews.filter(isVisible).map(present)),
    "GET pulls/reviews/comments": () => paged(inline.filter((one) => one.review === named).map(present)),
    "POST pulls/reviews": () => refuseReview(pull, request.body) ?? { body: present(addReview(pull, request.body)) },
    "POST pulls/reviews/events": () =>
      named?.state === "PENDING"
        ? { body: present(Object.assign(named, { state: "COMMENTED", body: request.body.body ?? "" })) }
        : unprocessable("The review is not pending."),
  };
  return routes[`${request.method} ${area}/${list}${part ? `/${part}` : ""}`]?.() ?? NOT_FOUND;
}

const isVisible = ({ state, author }) => state !== "PENDING" || author.login === VIEWER;

function presentComment(url, { id, body, author, state, path, line, commit, review }) {
  const links = { html_url: `${url}#${id}`, pull_request_review_id: review?.id };
  return { id, body, user: author && { login: author.login }, state, path, line, commit_id: commit, ...links };
}

function presentPull(repo, pull, url) {
  return {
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
  if (pull.reviews.some((one) => one.state === "PENDING" && isVisible(one))) {
    return unprocessable("User can only have one pending review per pull request");
  }
  if (![pull.head, ...(pull.earlierHeads ?? [])].includes(commit))
    return unprocessable("The commitOID is not part of the pull request");
  if ([body, ...comments.map((one) => one.body)].some((text) => text.length > 65_536))
    return unprocessable("Body is too long");
  for (const { path, line, side } of comments) {
    const patch = pull.changes.find(({ filename }) => filename === path)?.patch;
    if (!patch) return unprocessable("Path could not be resolved");
    const hunks = [...patch.matchAll(/^@@ -\S+ \+(\d+)(?:,(\d+))? @@/gm)];
    const within = ([, start, count = 1]) => line >= Number(start) && line < Number(start) + Number(count);
    if (side !== "RIGHT" || !hunks.some(within)) return unprocessable("Line could not be resolved");
  }
}

function addReview(pull, { commit_id: commit = pull.head, body, event, comments = [] }) {
  const author = user(VIEWER);
  const added = review(body, { author, commit, state: event ? "COMMENTED" : "PENDING" });
  pull.reviews.push(added);
  for (const { path, line, body: text } of comments)
    pull.threads.push(thread([comment(text, { author, review: added })], { path, line }));
  return added;
}
