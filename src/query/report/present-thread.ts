import type { Evidence, Example } from "../../skill/skill-schema.js";
import { printable } from "../../terminal/output.js";
import { clip, clipAtWord } from "../../text/clip.js";
import { redactSecrets } from "../../text/sanitise/redact-secrets.js";
import { describePlace } from "../describe.js";
import type { EvidenceThread } from "../show/show-rule.js";
import { highlightHunk } from "./highlight-code.js";
import { plainBlocks } from "./released-values.js";
import { renderMarkdown, webAddress } from "./render-markdown.js";

/** Threads as the templates want them. Every string is text, apart from `html` and `excerpt`. */

/** A longer comment is folded under its supporting sentence, or under its start. */
const FOLDED_FROM = 900;
const START_CHARACTERS = 300;
/** Past this a comment is mostly a pasted log. It also bounds the time that the Markdown parser can take. */
const MAX_BODY_CHARACTERS = 10_000;

/** Finds the sentence of a comment that supports the rule. */
export type FindSupport = (body: string, path: string | null) => string;

export type ThreadView = ReturnType<typeof presentThread | typeof presentAbsent>;

/** `isEvidence` says of a comment's id whether the rule cites it. */
export function presentThread(thread: EvidenceThread, isEvidence: (id: string) => boolean, findSupport: FindSupport) {
  const { repo, pull, title, url, path, hunk, resolved, comments } = thread;
  const isCited = (index: number) => isEvidence(comments[index]?.commentId ?? "");
  // The opener, the evidence with the answer to it, and the last word.
  const shown = comments.filter(
    (_, index) => [0, comments.length - 1].includes(index) || isCited(index) || isCited(index - 1),
  );
  return {
    ...heading(repo, pull, url),
    title,
    path,
    place: describePlace(thread),
    resolved,
    hunk: highlightHunk(hunk, path),
    comments: shown.map(({ commentId, author, createdAt, url, body }) => ({
      author: author ?? "a deleted account",
      day: createdAt.slice(0, 10),
      url: webAddress(url),
      cited: isEvidence(commentId),
      ...presentBody(body, isEvidence(commentId) ? (text) => findSupport(text, path) : undefined),
    })),
    unshown: comments.length - shown.length,
  };
}

/** A comment that the database does not hold, with what the skill itself quotes of it, if anything. */
export function presentAbsent(evidence: Evidence & Partial<Example>, findSupport: FindSupport) {
  const { repo, pull, url, path, hunk, quote = "", createdAt } = evidence;
  const comment = {
    author: "a reviewer",
    day: createdAt?.slice(0, 10),
    url: webAddress(url),
    cited: true,
    absent: quote === "",
    ...presentBody(quote, (text) => findSupport(text, path ?? null)),
  };
  return { ...heading(repo, pull, url), path, place: path, hunk: highlightHunk(hunk, path), comments: [comment] };
}

export function heading(repo: string, pull: number, url: string) {
  return { name: `${repo.slice(repo.indexOf("/") + 1)}#${pull}`, url: webAddress(url) };
}

function presentBody(stored: string, findSupport?: (text: string) => string) {
  const whole = redactSecrets(printable(stored)).trim();
  const text = clip(whole, MAX_BODY_CHARACTERS);
  const support = findSupport?.(whole);
  const { html, marked } = renderMarkdown(text, support);
  const folded = text.length > FOLDED_FROM;
  const lead = support ? clipAtWord(support, FOLDED_FROM) : clipAtWord(text, START_CHARACTERS);
  const needsExcerpt = folded || (Boolean(support) && !marked);
  const excerpt = needsExcerpt ? renderMarkdown(lead, support && lead).html : "";
  return { html, excerpt, folded, cut: text !== whole, blocks: plainBlocks(text) };
}
