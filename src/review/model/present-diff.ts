import type { ChangedFile, DiffLine, Snapshot } from "../../change/change.js";
import { redactRows } from "../../text/sanitise/redact-lines.js";
import { groupToFit, linesOf, sizeOf, wrapRow } from "./fit-context.js";

/** As much of the diff as one question holds. */
export interface Part {
  paths: string[];
  rows: string[];
}

/** Lines shown around each hunk, where they cost no further part. They save the model most of its look-ups. */
const SURROUNDINGS = [120, 25];

/** Reading a file of a remote pull is a request to GitHub. */
const MAX_FILES_READ = 40;

const MARKS = { added: "+", context: " ", deleted: "-" };

/** Every line of every file, in parts of at most `room` tokens. */
export async function presentDiff(files: ChangedFile[], room: number, head?: Snapshot): Promise<Part[]> {
  const split = (contents: string[][], width: number) =>
    groupToFit(
      files.flatMap((file, index) => piecesOf(file, widen(file, contents[index] ?? [], width), room)),
      ({ rows }) => sizeOf(rows),
      room,
    ).map((pieces) => ({ paths: pieces.flatMap(({ paths }) => paths), rows: pieces.flatMap(({ rows }) => rows) }));

  const plain = split([], 0);
  if (!head || files.length > MAX_FILES_READ) return plain;
  const contents = await Promise.all(
    files.map(async ({ path, status, hunks }) => {
      const text = ["added", "deleted"].includes(status) || hunks.length === 0 ? undefined : await head.read(path);
      return text === undefined ? [] : linesOf(text);
    }),
  );
  return SURROUNDINGS.map((width) => split(contents, width)).find(({ length }) => length <= plain.length) ?? plain;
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
  const rest = room - sizeOf([`${header}, continued`]);
  const blocks = stretches
    .map((lines, index) => [...(index > 0 ? ["..."] : []), ...rowsOf(lines)])
    .flatMap((rows) => groupToFit(rows, (row) => sizeOf([row]), rest));
  const pieces = blocks.length > 0 ? groupToFit(blocks, sizeOf, rest) : [[]];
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
