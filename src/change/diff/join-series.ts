import type { ChangedFile, DiffLine, Hunk } from "../change.js";
import { newSide } from "./diff-lines.js";

/** A series of mails can change a file several times. This gives each file once, as the last mail leaves it. */
export function joinSeries(files: ChangedFile[]): ChangedFile[] {
  const joined = new Map<string, ChangedFile>();
  for (const file of files) {
    const earlier = file.status === "copied" ? undefined : joined.get(file.oldPath);
    if (earlier) joined.delete(file.oldPath);
    joined.set(file.path, earlier ? { ...file, hunks: applyTo(earlier.hunks, file.hunks) } : file);
  }
  return [...joined.values()];
}

function applyTo(earlier: Hunk[], later: Hunk[]): Hunk[] {
  const known = newSide({ hunks: earlier });
  const wasAdded = new Set(known.filter(({ kind }) => kind === "added").map(({ line }) => line));
  const lines: DiffLine[] = [];
  let [next, shift] = [0, 0];
  const keepUpTo = (end: number) => {
    for (let line = known[next]; line && line.line < end; line = known[++next])
      lines.push({ ...line, line: line.line + shift });
  };
  for (const hunk of later) {
    keepUpTo(hunk.oldStart);
    let old = hunk.oldStart;
    for (const line of hunk.lines) {
      lines.push(line.kind === "context" && wasAdded.has(old) ? { ...line, kind: "added" } : line);
      if (line.kind !== "added") old++;
    }
    while ((known[next]?.line ?? old) < old) next++;
    shift += hunk.newLines - hunk.oldLines;
  }
  keepUpTo(Infinity);
  return inRuns(lines);
}

/** The old side's range means nothing here, and stays empty. */
function inRuns(lines: DiffLine[]): Hunk[] {
  const hunks: Hunk[] = [];
  for (const line of lines) {
    let hunk = hunks.at(-1);
    if (!hunk || line.line > hunk.newStart + hunk.newLines) {
      hunk = { oldStart: 0, oldLines: 0, newStart: line.line, newLines: 0, lines: [] };
      hunks.push(hunk);
    }
    hunk.lines.push(line);
    if (line.kind !== "deleted") hunk.newLines++;
  }
  return hunks;
}
