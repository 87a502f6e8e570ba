import { diffArrays } from "diff";
import { isProseOrText } from "../../paths/file-kind.js";
import type { Comment } from "../../store/records.js";
import { linesShown, tokensOfCode } from "./read-edits.js";

/** A suggestion longer than this is a rewrite, which no sentence describes. */
const MAX_TOKENS = 120;
const MAX_NAMED_TOKENS = 8;

/** All stop words, so that edits with nothing in common are not grouped by it. */
const UNDESCRIBED = "How about this?";

const CODE_COMMENT = /^\s*(?:#(?!include|define|if|pragma)|\/\/|\/?\*|""")/;
const CHANGELOG = /(?:^|\/)(?:change(?:log|s)[\w.-]{0,20}|\.changeset\/[^/]{1,100})$/i;
const DEPRECATION = /@deprecated|#\[deprecated|Deprecated:/i;
const RAISES = /err|exception|throw|raise|warn|panic/i;

/** A suggestion block as the sentence that a reviewer would write for that edit. The hunk ends at the edited line. */
export function describeSuggestion(suggestion: string, { hunk, path }: Pick<Comment, "hunk" | "path">): string {
  const proposed = suggestion.split("\n").filter((line) => line.trim());
  const current = linesShown(hunk).slice(-Math.max(1, proposed.length));
  const last = current.at(-1) ?? "";
  if (proposed.length === 0) return describeRemoval(last);
  if (!hunk) return UNDESCRIBED;
  const gains = (pattern: RegExp) => proposed.some((line) => pattern.test(line)) && !pattern.test(current.join("\n"));
  if (proposed.length > 1 && proposed.includes(last)) {
    const added = proposed.filter((line) => !current.includes(line));
    if (added.length > 0 && added.every((line) => CODE_COMMENT.test(line))) return "Add a comment to explain this.";
  }

  if (CHANGELOG.test(path ?? "")) return "Reword the changelog entry.";
  if (gains(DEPRECATION)) return "Mark this as deprecated.";

  const [before = [], after = []] = [current, proposed].map((lines) => tokensOfCode(lines.join("\n")));
  if (before.length + after.length > MAX_TOKENS) return UNDESCRIBED;
  const edits = diffArrays(before, after);
  const removed = edits.filter((edit) => edit.removed).flatMap((edit) => edit.value);
  const added = edits.filter((edit) => edit.added).flatMap((edit) => edit.value);
  if (removed.length + added.length === 0) return "Fix the formatting.";
  if (isRespelling(removed, added) && !/[(=]/.test(last)) return "Fix the typo.";
  // An edit of prose does not say what was wrong with it, so it is evidence of no check.
  if (isProseOrText(path ?? "")) return UNDESCRIBED;
  if (proposed.every((line) => CODE_COMMENT.test(line))) return "How about this comment?";
  if (RAISES.test(last) && skeleton(current) === skeleton(proposed)) return "Reword the error message.";
  if (gains(/\?\./) && proposed.join("").replaceAll("?.", ".").trim() === current.join("").trim())
    return "Add a null check.";
  if (removed.length === 0 && /^(?::|->)/.test(added.join("")) && /\bdef |^\s*\w+\s*[,=]/.test(last)) {
    return "Add the type annotation.";
  }

  const [from, to] = [removed, added].map(nameIn);
  if (!to) return UNDESCRIBED;
  return from ? `Use \`${to}\` instead of \`${from}\`.` : `Use \`${to}\` here.`;
}

export function isCodeComment(line: string): boolean {
  return CODE_COMMENT.test(line);
}

/** The code without the text of its strings. */
function skeleton(lines: string[]): string {
  return lines.join("").replace(/"[^"]*"|'[^']*'|`[^`]*`|\s/g, "");
}

function describeRemoval(line: string): string {
  if (/\b(?:print|console\.log|println|dbg|breakpoint)\b/.test(line)) return "Remove this debug print.";
  if (CODE_COMMENT.test(line)) return "Remove this comment.";
  return line.trim() ? "Remove this line." : "Remove the blank line.";
}

function isRespelling([old = "", ...more]: string[], [word = "", ...others]: string[]): boolean {
  if (more.length + others.length > 0 || !/^\p{L}{4,}$/u.test(word)) return false;
  const changes = diffArrays([...old], [...word]).filter((edit) => edit.added || edit.removed);
  return changes.reduce((sum, edit) => sum + edit.count, 0) <= 2;
}

/** The one name that a small edit adds or removes. A lower-case word counts only when it is called or is all of the edit. */
function nameIn(tokens: string[]): string | undefined {
  const isName = (token: string, at: number) =>
    /^[\p{L}_]../u.test(token) && (/[A-Z_.]/.test(token) || tokens[at + 1] === "(" || tokens.length === 1);
  return tokens.length <= MAX_NAMED_TOKENS ? tokens.find(isName) : undefined;
}
