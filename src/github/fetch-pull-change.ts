import { z } from "zod";
import { IncompleteError, InputError } from "../errors.js";
import { getJson, isRefusal } from "./client/ask-rest.js";
import { type Connection, type GitHub, openGitHub } from "./client/open-github.js";
import type { PullTarget } from "./parse-pull-target.js";
import { fetchComments, type PullComment } from "./pull/fetch-comments.js";
import { fetchDiff, type PullDiff } from "./pull/fetch-diff.js";
import { fetchIssues, type LinkedIssue } from "./pull/fetch-issues.js";

export interface PullChange extends PullDiff {
  repo: string;
  number: number;
  nodeId: string;
  url: string;
  /** The base branch's commit. The diff runs from its merge base with `head`. */
  base: string;
  head: string;
  title: string;
  body: string;
  author: string | null;
  labels: string[];
  issues: LinkedIssue[];
  comments: PullComment[];
  /** A text file at a commit, by default `head`. Undefined when there is none, or it is binary or over 1 MiB. */
  readFile(path: string, commit?: string): Promise<string | undefined>;
  github: GitHub;
}

const sha = z.string().regex(/^[\da-f]{7,64}$/);
const pullReply = z.object({
  node_id: z.string().default(""),
  html_url: z.string(),
  title: z.string(),
  body: z.string().nullish(),
  user: z.object({ login: z.string() }).nullish(),
  labels: z.array(z.object({ name: z.string() })).default([]),
  changed_files: z.int().default(0),
  head: z.object({ sha }),
  base: z.object({ sha, repo: z.object({ full_name: z.string() }).nullish() }),
});

/** A folder comes as a list, and a file over 1 MiB with the encoding "none". */
const fileReply = z.union([
  z.object({ encoding: z.literal("base64"), content: z.string() }).transform(({ content }) => content),
  z.union([z.array(z.unknown()), z.object({})]).transform(() => undefined),
]);

const MAX_TRIES = 3;

/** A pull as it stands at one head commit. It is read over REST, which for a public repository needs no login. */
export async function fetchPullChange(
  target: PullTarget & { repo: string },
  connection: Connection,
  opened?: GitHub,
): Promise<PullChange> {
  const github = opened ?? (await openGitHub({ ...connection, host: target.host }));
  const { number } = target;
  const { pull, repo, diff } = await fetchPinned(github, target.repo, number);
  const body = pull.body ?? "";
  const files = new Map<string, Promise<string | undefined>>();
  return {
    ...diff,
    repo,
    number,
    nodeId: pull.node_id,
    url: pull.html_url,
    base: pull.base.sha,
    head: pull.head.sha,
    title: pull.title,
    body,
    author: pull.user?.login ?? null,
    labels: pull.labels.map(({ name }) => name),
    issues: await fetchIssues(github, repo, body),
    comments: await fetchComments(github, repo, number),
    readFile(path, commit = pull.head.sha) {
      const file = files.get(`${commit}:${path}`) ?? fetchFile(github, repo, path, commit);
      files.set(`${commit}:${path}`, file);
      return file;
    },
    github,
  };
}

/** GitHub gives the diff of the newest commit only, so the commits are read before it and again after it. */
export async function fetchPinned(github: GitHub, asked: string, number: number) {
  let pull = await fetchPull(github, asked, number);
  const repo = pull.base.repo?.full_name ?? asked;
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const diff = await fetchDiff(github, `/repos/${repo}/pulls/${number}`, pull.changed_files);
    const after = await fetchPull(github, repo, number);
    if (after.head.sha === pull.head.sha && after.base.sha === pull.base.sha) return { pull, repo, diff };
    pull = after;
  }
  throw new IncompleteError(`${repo}#${number} keeps changing while it is read. Run the command again in a moment.`);
}

async function fetchPull(github: GitHub, repo: string, number: number) {
  try {
    return await getJson(github, `/repos/${repo}/pulls/${number}`, pullReply);
  } catch (error) {
    if (!isRefusal(error, 404)) throw error;
    const access = github.loggedIn
      ? "Check it, and that your login may read it"
      : `${github.loginAdvice}, if it is private`;
    throw new InputError(`The pull ${repo}#${number} was not found on ${github.api.host}. ${access}.`);
  }
}

async function fetchFile(github: GitHub, repo: string, path: string, commit: string): Promise<string | undefined> {
  const parts = path.replace(/^\.\//, "").split("/");
  // A model chooses the path, and ".." would lead the token to the rest of the API.
  if (parts.some((part) => /^\.{0,2}$/.test(part) || /\p{Cs}/u.test(part))) return undefined;
  const address = `/repos/${repo}/contents/${parts.map(encodeURIComponent).join("/")}?ref=${encodeURIComponent(commit)}`;
  try {
    const content = await getJson(github, address, fileReply);
    const text = content && Buffer.from(content, "base64").toString();
    return text?.includes("\0") ? undefined : text;
  } catch (error) {
    if (isRefusal(error, 403, 404)) return undefined;
    throw error;
  }
}
