import type { ChangedFile, DiffLine, Snapshot } from "../../change/change.js";
import { newSide } from "../../change/diff/diff-lines.js";
import { squeezeSpace } from "../../text/clip.js";
import { splitLines } from "../../text/lines.js";
import { redactRows } from "../../text/sanitise/redact-lines.js";
import { clipRow } from "./fit-context.js";
import { repositoryPath } from "./look-up.js";

/** Where a model says that a fault is. Its line only chooses among places that have the quoted code. */
export interface Claim {
  path: string;
  quote: string;
  line: number;
}

export interface QuotePlace {
  path: string | null;
  /** Set only when the quote has a changed line of the file that was named. */
  line: number | null;
  /** The code as the repository has it. */
  evidence: string;
  /** The quote is not in the file that was named. */
  misquoted: boolean;
}

const MAX_QUOTE_LINES = 12;

/** A model that copies a row of the diff whole, as we show it or as git does. */
const ROW_MARK = /^\s?[+-]?\d{0,9}\| ?|^[+-]/;

export async function locateQuote(claim: Claim, files: ChangedFile[], head?: Snapshot): Promise<QuotePlace> {
  const path = repositoryPath(claim.path);
  const file = files.find((file) => file.path.normalize() === path?.normalize());
  const typed = splitLines(claim.quote).filter((line) => line.trim());
  if (typed.length === 0) return { path: file?.path ?? null, line: null, evidence: "", misquoted: false };
  const find = (stretches: DiffLine[][]) =>
    [typed, typed.map((line) => line.replace(ROW_MARK, ""))]
      .map((lines) => bestMatch(lines.map(comparable).filter(Boolean).slice(0, MAX_QUOTE_LINES), stretches, claim.line))
      .find(Boolean);

  const inHunks = file && find(sidesOf(file));
  if (inHunks) return { ...placeOf(file.path, inHunks), line: anchorOf(inHunks, file) };

  const content = path && (await head?.read(path));
  const inFile = content && find([splitLines(content).map((text, at) => ({ kind: "context", text, line: at + 1 }))]);
  if (inFile) return placeOf(path, inFile);

  const [other, ...more] = files.flatMap((file) => {
    const match = find(sidesOf(file));
    return match ? [placeOf(file.path, match)] : [];
  });
  return { ...(other && more.length === 0 ? other : { path: null, line: null, evidence: "" }), misquoted: true };
}

function comparable(text: string): string {
  return squeezeSpace(text).normalize();
}

function placeOf(path: string, match: DiffLine[]): QuotePlace {
  const evidence = match.map(({ text }) => clipRow(text)).join("\n");
  return { path, line: null, evidence, misquoted: false };
}

/** A quote may run through the new code, the old code, or both as the diff shows them. */
function sidesOf({ hunks }: ChangedFile): DiffLine[][] {
  const without = (kind?: string) => hunks.map(({ lines }) => lines.filter((line) => line.kind !== kind));
  return [...without("deleted"), ...without("added"), ...without()];
}

function bestMatch(quote: string[], stretches: DiffLine[][], near: number): DiffLine[] | undefined {
  if (quote.length === 0) return undefined;
  let best: { lines: DiffLine[]; distance: number } | undefined;
  for (const stretch of stretches) {
    const filled = redactRows(stretch).filter(({ text }) => text.trim());
    const texts = filled.map(({ text }) => comparable(text));
    for (const [start, { line }] of filled.entries()) {
      if (!quote.every((wanted, offset) => texts[start + offset]?.includes(wanted))) continue;
      const lines = filled.slice(start, start + quote.length);
      // Of two matches that are equally near, the one in changed lines is meant.
      const distance = Math.abs(line - near) + (lines.every(({ kind }) => kind === "context") ? 0.5 : 0);
      if (!best || distance < best.distance) best = { lines, distance };
    }
  }
  return best?.lines;
}

/** Removed code is commented on at the line that now stands in its place, if the hunk has one. */
function anchorOf(match: DiffLine[], { hunks }: ChangedFile): number | null {
  const changed = match.find(({ kind }) => kind === "added") ?? match.find(({ kind }) => kind === "deleted");
  const shown = newSide({ hunks }).some(({ line }) => line === changed?.line);
  return changed && shown ? changed.line : null;
}
