import { extname } from "node:path";
import hljs from "highlight.js/lib/common";
import type { Example } from "../../skill/skill-schema.js";
import { printable } from "../../terminal/output.js";
import { clip } from "../../text/clip.js";
import { redactSecrets } from "../../text/sanitise/redact-secrets.js";
import { splitFences, splitSpans, withoutBackticks } from "../../text/sanitise/split-code.js";
import { describePlace } from "../describe.js";
import { hunkTail } from "../show/render-shown.js";
import type { EvidenceThread } from "../show/show-rule.js";

/** Threads as the templates want them. Every string is text, apart from a hunk line's `html`. */

const MAX_BODY_CHARACTERS = 1500;
/** Also bounds the time that the highlighter's regular expressions can take. */
const MAX_LINE_CHARACTERS = 200;

const LANGUAGES: Record<string, string> = { cu: "cpp", cuh: "cpp", pyi: "python" };

/** A link is the one place where stored text could become code, as `javascript:`. */
function webAddress(url: string): string | undefined {
  return /^https?:\/\//i.test(url) ? url : undefined;
}

/** `cited` holds the ids of the comments that are the rule's evidence. */
export function presentThread(thread: EvidenceThread, cited: Set<string>) {
  const { repo, pull, title, url, path, hunk, resolved, comments } = thread;
  const isCited = (index: number) => cited.has(comments[index]?.commentId ?? "");
  // The opener, the evidence with the answer to it, and the last word.
  const shown = comments.filter(
    (_, index) => [0, comments.length - 1].includes(index) || isCited(index) || isCited(index - 1),
  );
  return {
    ...heading(repo, pull, url),
    title,
    place: describePlace(thread),
    resolved,
    hunk: presentHunk(hunk, path),
    comments: shown.map(({ commentId, author, createdAt, body }) => ({
      author: author ?? "a deleted account",
      day: createdAt.slice(0, 10),
      cited: cited.has(commentId),
      blocks: presentBody(body),
    })),
    unshown: comments.length - shown.length,
  };
}

/** What the skill itself quotes, for a thread that the database does not hold. */
export function presentExample({ repo, pull, url, path, hunk, quote, createdAt }: Example) {
  const comment = { author: "a reviewer", day: createdAt?.slice(0, 10), cited: true, blocks: presentBody(quote) };
  return { ...heading(repo, pull, url), place: path, hunk: presentHunk(hunk, path), comments: [comment] };
}

export function heading(repo: string, pull: number, url: string) {
  return { name: `${repo.slice(repo.indexOf("/") + 1)}#${pull}`, url: webAddress(url) };
}

/** Prose with its code spans told apart. No other Markdown is interpreted. */
export function presentProse(text: string) {
  return splitSpans(text).map(({ code, text }) => ({ code, text: code ? withoutBackticks(text).trim() : text }));
}

function presentBody(body: string) {
  return splitFences(clip(redactSecrets(printable(body)).trim(), MAX_BODY_CHARACTERS))
    .filter(({ text }) => text.trim() !== "")
    .map(({ code, language, text }) =>
      code ? { code: text, suggestion: language === "suggestion" } : { prose: presentProse(text.trim()) },
    );
}

function presentHunk(hunk: string | null | undefined, path: string | null | undefined) {
  if (!hunk) return [];
  const extension = extname(path ?? "")
    .slice(1)
    .toLowerCase();
  const language = [LANGUAGES[extension], extension].find((name) => typeof name === "string" && hljs.getLanguage(name));
  const lines = printable(hunkTail(redactSecrets(hunk)))
    .split("\n")
    .filter((line) => !line.startsWith("@@"));
  const codeOf = (line: string) => line.replace(/^[-+ ]/, "");
  const margin = Math.min(...lines.map((line) => codeOf(line).search(/\S/)).filter((indent) => indent >= 0));
  // Line by line, as a hunk can start inside a string, which would turn all that follows inside out.
  return lines.map((line) => ({
    kind: { "+": "added", "-": "deleted" }[line.charAt(0)] ?? "context",
    marker: /^[+-]/.test(line) ? line.charAt(0) : " ",
    html: hljs.highlight(clip(codeOf(line).slice(margin), MAX_LINE_CHARACTERS), { language: language ?? "plaintext" })
      .value,
  }));
}
