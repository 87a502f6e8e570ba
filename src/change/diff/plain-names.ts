import type { StructuredPatch } from "diff";
import type { ChangedFile } from "../change.js";

/** How diff -u, Subversion and Mercurial name files. */

export const NO_FILE = "/dev/null";

/** diff -N dates a missing file at the epoch, in local time. */
const ABSENT =
  /^(?:1970-01-01 |1969-12-31 |\w{3} (?:Jan +0?1|Dec 31) [\d:]{8} 19(?:70|69)|\((?:nonexistent|revision 0)\))/;

const BINARY_NOTES = [
  /^Binary files (.{1,500}?) and (.{1,500}) differ$/gm,
  /^Binary file (.{1,500}) has changed$/gm,
  /^Index: (.{1,500})\n=+\nCannot display: /gm,
];

/** What stands before the part that the two sides share is a prefix, such as `old/` and `new/`. */
export function plainPath(oldName: string, newName: string): string {
  const [before = [], after = []] = [oldName, newName].map((name) => name.split(/[\\/]/));
  if ([oldName, newName].includes(NO_FILE))
    return (newName === NO_FILE ? before : after).join("/").replace(/^[ab.]\//, "");
  if (before[0] === "a" && after[0] === "b") return after.slice(1).join("/");
  const differing = after.findLastIndex((name, index) => name !== before.at(index - after.length));
  const renamed = differing === after.length - 1;
  const start = renamed ? Number(after.length > 1 && before.length > 1 && before[0] !== after[0]) : differing + 1;
  return after.slice(start).join("/").replace(/^\.\//, "");
}

/** The dates count only where that side is empty, since a whole tree can be dated at the epoch. */
export function plainStatus(patch: StructuredPatch): ChangedFile["status"] {
  const isAbsent = (header = "", lines: "oldLines" | "newLines") =>
    ABSENT.test(header) && patch.hunks.every((hunk) => hunk[lines] === 0);
  if (patch.oldFileName === NO_FILE || isAbsent(patch.oldHeader, "oldLines")) return "added";
  return patch.newFileName === NO_FILE || isAbsent(patch.newHeader, "newLines") ? "deleted" : "modified";
}

/** These have a remark in the place of headers and hunks. */
export function plainBinaries(text: string): ChangedFile[] {
  return BINARY_NOTES.flatMap((note) => [...text.matchAll(note)]).map(([, before = "", after = before]) => {
    const path = plainPath(before, after);
    return { path, oldPath: path, status: "modified", added: null, deleted: null, hunks: [], skipped: "binary" };
  });
}
