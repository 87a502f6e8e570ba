import type { ChangedFile, DiffLine, Snapshot } from "../../change/change.js";
import { splitLines } from "../../text/lines.js";
import { redactRows } from "../../text/sanitise/redact-lines.js";
import { firstThatFit, groupToFit, tokensOfRows, wrapRow } from "./fit-context.js";

/** As much of the diff as one question holds. */
export interface Part {
  paths: string[];
  rows: string[];
}

/** Lines shown around each hunk, where they cost no further part. They save the model most of its look-ups. */
const SURROUNDINGS = [120, 25, 10];

/** Reading a file of a remote pull is a request to GitHub. */
const MAX_FILES_READ = 40;

const MIN_EXCERPT_ROWS = 6;

const MARKS = { added: "+", context: " ", deleted: "-" };

/** Every line of every file, in parts of at most `room` tokens. Surroundings may add `spare` tokens in all. */
export async function presentDiff(
  files: ChangedFile[],
  room: number,
  head?: Snapshot,
  spare = Number.POSITIVE_INFINITY,
): Promise<Part[]> {
  const split = (contents: string[][], width: number) =>
    groupToFit(
      files.flatMap((file, index) => piecesOf(file, widen(file, contents[index] ?? [], width), room)),
      ({ rows }) => tokensOfRows(rows),
      room,
    ).map((pieces) => ({ paths: pieces.flatMap(({ paths }) => paths), rows: pieces.flatMap(({ rows }) => rows) }));

  const plain = split([], 0);
  if (!head || files.length > MAX_FILES_READ) return plain;
  const contents = await Promise.all(
    files.map(async ({ path, status, hunks }) => {
      const text = ["added", "deleted"].includes(status) || hunks.length === 0 ? undefined : await head.read(path);
      return text === undefined ? [] : splitLines(text);
    }),
  );
  const fits = (parts: Part[]) => parts.length <= plain.length && tokensOfParts(parts) <= tokensOfParts(plain) + spare;
  return SURROUNDINGS.map((width) => split(contents, width)).find(fits) ?? plain;
}

export function tokensOfParts(parts: Part[]): number {
  return tokensOfRows(parts.flatMap(({ rows }) => rows));
}

/** The rows nearest to these places, as many as fit in `room` tokens, and never fewer than a few around each. */
export function excerptOf(
  { rows }: Part,
  places: { path: string | null; line: number | null }[],
  room: number,
): string[] {
  let header = 0;
  const entries = rows.map((row, at) => {
    if (row.startsWith("FILE ")) header = at;
    return { row, at, header };
  });
  const anchors = places.map(({ path, line }) => {
    const inFile = entries.filter((entry) => rows[entry.header]?.startsWith(`FILE ${path} (`));
    return (inFile.find(({ row }) => row.startsWith(`${line}|`, 1)) ?? inFile[0])?.at ?? 0;
  });
  const distanceOf = ({ at }: { at: number }) => Math.min(...anchors.map((anchor) => Math.abs(anchor - at)));
  const nearest = entries.toSorted((a, b) => distanceOf(a) - distanceOf(b));
  const fitting = firstThatFit(
    nearest.map(({ row }) => row),
    room,
  ).length;
  const chosen = nearest.filter((entry, rank) => rank < fitting || distanceOf(entry) <= MIN_EXCERPT_ROWS);
  const kept = new Set(chosen.flatMap(({ at, header }) => [at, header]));
  return rows.flatMap((row, at) => (kept.has(at) ? row : kept.has(at - 1) ? "..." : []));
}

/** Stretches of consecutive lines: the hunks, with up to `width` more lines of the file on each side. */
function widen({ hunks }: ChangedFile, content: string[], width: number): DiffLine[][] {
  const context = (from: number, to: number) =>
    content.slice(from - 1, to - 1).map((text, index): DiffLine => ({ kind: "context", text, line: from + index }));
  const stretches: DiffLine[][][] = [];
  let next = 1;
  for (const [index, { lines, newStart, newLines }] of hunks.entries()) {
    const from = Math.max(next, newStart - width);
    if (index === 0 || from > next) stretches.push([]);
    const end = Math.max(1, newStart + newLines);
    next = Math.min(end + width, hunks[index + 1]?.newStart ?? Number.POSITIVE_INFINITY);
    stretches.at(-1)?.push(context(from, Math.max(from, newStart)), lines, context(end, next));
  }
  return stretches.map((stretch) => stretch.flat());
}

/** A file that is too large for one part is cut between its hunks, and a hunk that is too large between its lines. */
function piecesOf({ path, oldPath, status }: ChangedFile, stretches: DiffLine[][], room: number): Part[] {
  const header = `FILE ${path} (${status}${oldPath === path ? "" : ` from ${oldPath}`})`;
  const rest = room - tokensOfRows([`${header}, continued`]);
  const blocks = stretches
    .map((lines, index) => [...(index > 0 ? ["..."] : []), ...rowsOf(lines)])
    .flatMap((rows) => groupToFit(rows, (row) => tokensOfRows([row]), rest));
  const pieces = blocks.length > 0 ? groupToFit(blocks, tokensOfRows, rest) : [[]];
  return pieces.map((piece, index) => ({
    paths: [path],
    rows: [index > 0 ? `${header}, continued` : header, ...piece.flat()],
  }));
}

export function rowsOf(lines: DiffLine[]): string[] {
  return redactRows(lines).flatMap(({ kind, text, line }) =>
    wrapRow(text).map((piece) => `${MARKS[kind]}${kind === "deleted" ? "" : line}| ${piece}`),
  );
}
