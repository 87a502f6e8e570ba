import { diffArrays } from "diff";

/** A suggestion longer than this is a rewrite, which no sentence describes. */
const MAX_TOKENS = 120;
const MAX_NAMED_TOKENS = 8;

const TOKEN = /[\p{L}\p{N}_]+(?:\.[\p{L}_][\p{L}\p{N}_]*)*|\S/gu;
const CODE_COMMENT = /^\s*(?:#(?!include|define|if|pragma)|\/\/|\/?\*|""")/;

/** A suggestion block as the sentence that a reviewer would write for that edit. The hunk ends at the edited line. */
export function describeSuggestion(suggestion: string, hunk: string | null): string {
  const proposed = suggestion.split("\n").filter((line) => line.trim());
  const current = (hunk ?? "")
    .split(/\r?\n/)
    .filter((line) => /^[+ ]/.test(line))
    .map((line) => line.slice(1))
    .slice(-Math.max(1, proposed.length));
  const last = current.at(-1) ?? "";
  if (proposed.length === 0) return describeRemoval(last);
  if (!hunk) return "Apply the suggested edit.";
  if (proposed.length > 1 && proposed.includes(last)) {
    const added = proposed.filter((line) => !current.includes(line));
    if (added.length > 0 && added.every((line) => CODE_COMMENT.test(line))) return "Add a comment to explain this.";
  }

  const [before = [], after = []] = [current, proposed].map((lines) => lines.join("\n").match(TOKEN) ?? []);
  if (before.length + after.length > MAX_TOKENS) return "Apply the suggested edit.";
  const edits = diffArrays(before, after);
  const removed = edits.filter((edit) => edit.removed).flatMap((edit) => edit.value);
  const added = edits.filter((edit) => edit.added).flatMap((edit) => edit.value);
  if (removed.length + added.length === 0) return "Fix the formatting.";
  if (isRespelling(removed, added) && !/[(=]/.test(last)) return "Fix the typo.";
  if (proposed.every((line) => CODE_COMMENT.test(line))) return "Reword the comment.";
  if (removed.length === 0 && /^(?::|->)/.test(added.join("")) && /\bdef |^\s*\w+\s*[,=]/.test(last)) {
    return "Add the type annotation.";
  }

  const [from, to] = [removed, added].map(namesIn);
  if (to) return from ? `Use ${to} instead of ${from}.` : `Add ${to}.`;
  return from ? `Remove ${from}.` : "Apply the suggested edit.";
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

function namesIn(tokens: string[]): string | undefined {
  const names = tokens.filter((token) => /^[\p{L}_]./u.test(token));
  return names.length > 0 && names.length <= 2 && tokens.length <= MAX_NAMED_TOKENS
    ? names.map((name) => `\`${name}\``).join(" and ")
    : undefined;
}
