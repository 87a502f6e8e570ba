import { diffArrays } from "diff";
import type { Comment } from "../../store/records.js";

/** A few tokens that a suggestion changes in one line. `from` is empty for an insertion, and `to` for a deletion. */
export interface SuggestedEdit {
  from: string;
  to: string;
  /** The whole line, before and after. */
  wrong: string;
  right: string;
}

const TOKEN = /[\p{L}\p{N}_]+(?:\.[\p{L}_][\p{L}\p{N}_]*)*|[=!<>&|?:+-]{2,3}|\S/gu;

/** Past these, a suggestion is a rewrite, in which no line answers to another. */
const MAX_LINES = 12;
const MAX_LINE_LENGTH = 240;
const MAX_EDITS_IN_LINE = 3;
const MAX_EDIT_TOKENS = 6;
/** A suggestion may replace more lines than it has. */
const LINES_DROPPED = 2;
/** The share of their tokens that two lines must have in common to be one line, edited. */
const MIN_LIKENESS = 0.4;

/** The lines of the new file that a hunk shows. The last is the commented one. */
export function linesShown(hunk: Comment["hunk"]): string[] {
  return (hunk ?? "")
    .split(/\r?\n/)
    .filter((line) => /^[+ ]/.test(line))
    .map((line) => line.slice(1));
}

export function tokensOfCode(code: string): string[] {
  return code.match(TOKEN) ?? [];
}

/** The small edits that a suggestion block makes to the end of its hunk. */
export function readEdits(suggestion: string, hunk: Comment["hunk"]): SuggestedEdit[] {
  const trimmed = (lines: string[]) => lines.map((line) => line.trim()).filter(Boolean);
  const proposed = trimmed(suggestion.split("\n"));
  if (proposed.length > MAX_LINES) return [];
  const current = trimmed(linesShown(hunk)).slice(proposed.length === 1 ? -1 : -proposed.length - LINES_DROPPED);
  const changed = (lines: string[], others: string[]) =>
    lines.filter((line) => line.length <= MAX_LINE_LENGTH && !others.includes(line));
  const replaced = changed(current, proposed);
  return changed(proposed, current).flatMap((right) => {
    const [closest] = replaced
      .map((wrong) => ({ wrong, likeness: likeness(wrong, right) }))
      .sort((a, b) => b.likeness - a.likeness);
    return closest && closest.likeness >= MIN_LIKENESS ? editsBetween(closest.wrong, right) : [];
  });
}

function likeness(a: string, b: string): number {
  const [ours, theirs] = [new Set(tokensOfCode(a)), new Set(tokensOfCode(b))];
  return (2 * [...ours].filter((token) => theirs.has(token)).length) / (ours.size + theirs.size);
}

function editsBetween(wrong: string, right: string): SuggestedEdit[] {
  // Each token keeps the space before it, so that a run of them reads as it was written.
  const spaced = (line: string) =>
    [...line.matchAll(TOKEN)].map(({ 0: token, index }) => (/\s/.test(line[index - 1] ?? "") ? ` ${token}` : token));
  const runs: { from: string[]; to: string[] }[] = [];
  let open = false;
  for (const { added, removed, value } of diffArrays(spaced(wrong), spaced(right), {
    comparator: (a, b) => a.trim() === b.trim(),
  })) {
    if ((added || removed) && !open) runs.push({ from: [], to: [] });
    open = added || removed;
    if (open) runs.at(-1)?.[added ? "to" : "from"].push(...value);
  }
  if (runs.length > MAX_EDITS_IN_LINE) return [];
  const edits = runs
    .filter(({ from, to }) => Math.max(from.length, to.length) <= MAX_EDIT_TOKENS)
    .map(({ from, to }) => ({ from: from.join("").trim(), to: to.join("").trim(), wrong, right }));
  if (edits.every(({ from, to }) => openBrackets(from) === openBrackets(to))) return edits;
  // `Optional[x]` to `x | None` is one edit, around a part that stays.
  const [from = "", to = ""] = (["from", "to"] as const).map((side) => edits.map((edit) => edit[side]).join("…"));
  return openBrackets(from) === openBrackets(to)
    ? [{ from: from.replace(/^…+$/, ""), to: to.replace(/^…+$/, ""), wrong, right }]
    : [];
}

function openBrackets(code: string): number {
  return code.split(/[([{]/).length - code.split(/[)\]}]/).length;
}
