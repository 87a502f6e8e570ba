import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { DiffLine } from "../change/change.js";
import { MAX_FILE_BYTES } from "../change/diff/mark-skipped.js";
import { readSource, type SourceFile } from "../change/source/read-source.js";
import { splitLines } from "../text/lines.js";

/** Code that is in no change under review, in the form that detectors read. */

/** A thread's hunk ends at the commented line, and can start hundreds of lines above it. */
const HUNK_TAIL = 16;

/** The new side of the end of a thread's hunk. With `asAdded`, lines that the pull did not add count as if it had. */
export function hunkSource(path: string, hunk: string, asAdded = false): SourceFile {
  const marked = hunk
    .trimEnd()
    .split(/\r?\n/)
    .filter((text) => !/^(?:@@|-|\\)/.test(text))
    .slice(-HUNK_TAIL);
  const lines = marked.map((text) => ({ text: text.slice(1), added: asAdded || text.startsWith("+") }));
  return sourceOf(path, lines, "modified");
}

/** A few lines from the middle of a file, such as a reviewer's suggestion. */
export function snippetSource(path: string, code: string): SourceFile {
  return sourceOf(path, allAsAdded(code), "modified");
}

/** A file of a checkout, as if a change had added it. Undefined for a link, a binary, and one that is gone or huge. */
export function fileSource(root: string, path: string): SourceFile | undefined {
  const status = lstatSync(join(root, path), { throwIfNoEntry: false });
  if (!status?.isFile() || status.size > MAX_FILE_BYTES) return undefined;
  const bytes = readFileSync(join(root, path));
  return bytes.includes(0) ? undefined : sourceOf(path, allAsAdded(new TextDecoder().decode(bytes)), "added");
}

function allAsAdded(code: string) {
  return splitLines(code).map((text) => ({ text, added: true }));
}

function sourceOf(path: string, texts: { text: string; added: boolean }[], status: "added" | "modified"): SourceFile {
  // A stretch that starts at line 1 is taken to start outside any comment.
  const start = status === "added" ? 1 : 2;
  const lines = texts.map(
    ({ text, added }, index): DiffLine => ({ kind: added ? "added" : "context", text, line: start + index }),
  );
  const hunk = { oldStart: start, oldLines: 0, newStart: start, newLines: lines.length, lines };
  return readSource({ path, oldPath: path, status, added: lines.length, deleted: 0, hunks: [hunk] });
}
