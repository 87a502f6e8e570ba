import { tokensOf } from "../../llm/count-tokens.js";
import { clip } from "../../text/clip.js";

/** The tokens that each kind of material may take in one question. */
export interface Room {
  diff: number;
  /** The description, the issue, the comments and the list of files. */
  preamble: number;
  /** The lenses, rules or candidates that are asked about. */
  subjects: number;
  /** What has been found or refuted already. */
  known: number;
  lookUps: number;
}

/** About 3,000 lines. A larger part would fit a large context, but would be read less closely. */
const MAX_DIFF_TOKENS = 45_000;

const SMALL_DIFF_TOKENS = 2000;

/** Longer lines are wrapped, so that any row fits any context, and a handoff task's reader sees all of it. */
const ROW_CHARACTERS = 500;

export function roomIn(dataTokens: number): Room {
  const share = (part: number) => Math.floor(dataTokens * part);
  const diff = Math.min(share(0.38), MAX_DIFF_TOKENS);
  return { diff, preamble: share(0.12), subjects: share(0.22), known: share(0.08), lookUps: share(0.16) };
}

/**
 * What a standard review may add to a diff of `size` tokens, so that all its calls together stay within three times the
 * patch and its brief. A small change is allowed as much as one of a few dozen lines.
 */
export function allowanceFor(size: number): Record<"surroundings" | "lookUps" | "excerpt", number> {
  const share = (part: number) => Math.floor(Math.max(size, SMALL_DIFF_TOKENS) * part);
  return { surroundings: share(0.25), lookUps: share(0.8), excerpt: share(0.35) };
}

/** The tokens of rows as a question shows them: each as JSON on its own line. */
export function tokensOfRows(rows: unknown[]): number {
  return rows.reduce<number>((sum, row) => sum + tokensOf([row]), 0);
}

/** All items in order, in groups of at most `room` tokens and `most` items. One that is too large stands alone. */
export function groupToFit<T>(
  items: T[],
  size: (item: T) => number,
  room: number,
  most = Number.POSITIVE_INFINITY,
): T[][] {
  const groups: T[][] = [];
  let used = 0;
  for (const item of items) {
    const [open, tokens] = [groups.at(-1), size(item)];
    const fits = open !== undefined && open.length < most && used + tokens <= room;
    if (fits) open.push(item);
    else groups.push([item]);
    used = (fits ? used : 0) + tokens;
  }
  return groups;
}

/** The first rows, as many as fit. */
export function firstThatFit<T>(rows: T[], room: number): T[] {
  let used = 0;
  const end = rows.findIndex((row) => {
    used += tokensOfRows([row]);
    return used > room;
  });
  return end === -1 ? rows : rows.slice(0, end);
}

export function wrapRow(line: string): string[] {
  if (line.length <= ROW_CHARACTERS) return [line];
  return line.match(new RegExp(`[^]{1,${ROW_CHARACTERS}}`, "gu")) ?? [];
}

export function clipRow(text: string, characters = ROW_CHARACTERS): string {
  return clip(text, characters, " [cut]");
}
