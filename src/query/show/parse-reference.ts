import type { CommentKind } from "../../vocabulary.js";

/** What a person points at. An `id` is a comment's, a pull's number or a rule's: only the store can tell. */
export type Reference =
  | { type: "pull"; repo?: string; number: number; comment?: { kind: CommentKind; id: string } }
  | { type: "id"; id: string; kind?: CommentKind };

const PULL_URL = /(?:^|\/)([\w.-]{1,100}\/[\w.-]{1,100})\/(?:pulls?|issues)\/(\d{1,15})(?:[/?#]|$)/i;
const SHORT = /^((?:[\w.-]{1,100}\/)?[\w.-]{1,100})? ?#(\d{1,15})$/;
const ANCHOR = /(?:^|#)(discussion_r|r|issuecomment-|pullrequestreview-)(\d+)$/i;
const KINDS: Record<string, CommentKind> = { "issuecomment-": "conversation", "pullrequestreview-": "review" };

export function parseReference(typed: string): Reference {
  const text = typed.trim().replace(/^<(.*)>$/, "$1");
  const [, anchor = "", id] = ANCHOR.exec(text) ?? [];
  const comment = id === undefined ? undefined : { kind: KINDS[anchor.toLowerCase()] ?? "inline", id };
  const [, repo, number] = PULL_URL.exec(text) ?? SHORT.exec(text) ?? [];
  return number ? { type: "pull", repo, number: Number(number), comment } : { type: "id", id: text, ...comment };
}
