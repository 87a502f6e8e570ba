import { InputError } from "../../errors.js";
import type { Store } from "../../store/open-store.js";
import { commentsWithId } from "../../store/query/find-threads.js";
import { findPull, listRepos, withComments } from "../../store/read-history.js";
import type { PullRef } from "../../store/records.js";
import type { CommentKind } from "../../vocabulary.js";
import { knownRepos } from "../known-repos.js";
import { groupThreads, type ShownPull, threadOf } from "./group-threads.js";

/** A pull with all its threads, or with the one that was asked for. */
export interface Shown extends ShownPull {
  type: "pull" | "thread";
}

/** What a person points at. An `id` is a comment's, a pull's number or a rule's: only the store can tell. */
type Reference =
  | { type: "pull"; repo?: string; number: number; comment?: { kind: CommentKind; id: string } }
  | { type: "id"; id: string; kind?: CommentKind };

const PULL_URL = /(?:^|\/)([\w.-]{1,100}\/[\w.-]{1,100})\/(?:pulls?|issues)\/(\d{1,15})(?:[/?#]|$)/i;
const SHORT = /^((?:[\w.-]{1,100}\/)?[\w.-]{1,100})? ?#(\d{1,15})$/;
const ANCHOR = /(?:^|#)(discussion_r|r|issuecomment-|pullrequestreview-)(\d+)$/i;
const KINDS: Record<string, CommentKind> = { "issuecomment-": "conversation", "pullrequestreview-": "review" };

/** Undefined for an id that is no comment's or pull's, and so may be a rule's. */
export function lookUp(store: Store, typed: string): Shown | undefined {
  const reference = parseReference(typed);
  if (reference.type === "id") {
    const { id, kind } = reference;
    const comments = commentsWithId(store, id).filter((comment) => comment.kind === (kind ?? comment.kind));
    const comment = onlyOne(comments, typed, ({ url }) => url);
    if (comment) return showThread(store, comment, { id, kind: comment.kind });
    return /^\d{1,15}$/.test(id) ? showPull(store, listRepos(store), Number(id)) : undefined;
  }
  const { repo, number, comment } = reference;
  const pull = showPull(store, repo ? knownRepos(store, repo) : listRepos(store), number);
  if (!pull) throw new InputError(`Pull ${repo ?? ""}#${number} is not in the database. Sync or import it first.`);
  return comment ? showThread(store, { repo: pull.repo, number }, comment) : pull;
}

export function readPull(store: Store, ref: PullRef): ShownPull | undefined {
  const pull = findPull(store, ref);
  const [history] = withComments(store, pull ? [pull] : []);
  return history && groupThreads(history);
}

function showPull(store: Store, repos: string[], number: number): Shown | undefined {
  const pulls = repos.flatMap((repo) => readPull(store, { repo, number }) ?? []);
  const pull = onlyOne(pulls, `#${number}`, ({ repo }) => `${repo}#${number}`);
  return pull && { type: "pull", ...pull };
}

function showThread(store: Store, ref: PullRef, { id, kind }: { id: string; kind: CommentKind }): Shown {
  const pull = readPull(store, ref);
  const thread = pull && threadOf(pull, id, kind);
  if (pull && thread) return { type: "thread", ...pull, threads: [thread] };
  throw new InputError(`Comment ${id} of ${ref.repo}#${ref.number} is not in the database. Sync or import it first.`);
}

function onlyOne<T>(found: T[], typed: string, name: (one: T) => string): T | undefined {
  if (found.length <= 1) return found[0];
  throw new InputError(`${typed} could mean several things. Give one of: ${found.slice(0, 10).map(name).join(", ")}`);
}

function parseReference(typed: string): Reference {
  const text = typed.trim().replace(/^<(.*)>$/, "$1");
  const [, anchor = "", id] = ANCHOR.exec(text) ?? [];
  const comment = id === undefined ? undefined : { kind: KINDS[anchor.toLowerCase()] ?? "inline", id };
  const [, repo, number] = PULL_URL.exec(text) ?? SHORT.exec(text) ?? [];
  return number ? { type: "pull", repo, number: Number(number), comment } : { type: "id", id: text, ...comment };
}
