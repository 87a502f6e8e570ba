import type { StructuredPatch, StructuredPatchHunk } from "diff";
import { parsePatch } from "diff/lib/patch/parse.js";
import { InputError, messageOf } from "../../errors.js";
import { plural } from "../../terminal/output.js";
import type { ChangedFile, DiffLine, Hunk } from "../change.js";
import { addedLines, deletedLines } from "./diff-lines.js";
import { stripRoots } from "./strip-roots.js";
import { tidyPatch } from "./tidy-patch.js";

const GIT_HEADER = "diff --git ";

const LIMITS = [
  { pattern: /\r\n?|\n/g, most: 500_000, unit: "line" },
  { pattern: /^diff --git /gm, most: 10_000, unit: "file" },
  { pattern: /^Binary files? /gm, most: 10_000, unit: "file" },
  { pattern: /^--- .*\r?\n\+\+\+ /gm, most: 10_000, unit: "file" },
];

/** How `git log` and `git show` start a commit, in full or with --oneline. */
const HEADING = "(?:commit )?[0-9a-f]{7,64}\\s";
const BLOBS = /\nindex ([0-9a-f]{4,64})\.\.([0-9a-f]{4,64})/g;

/** The name of the side on which an added or deleted file does not exist. */
const NO_FILE = "/dev/null";

/** diff -N dates a missing file at the epoch, in local time. */
const ABSENT =
  /^(?:1970-01-01 |1969-12-31 |\w{3} (?:Jan +0?1|Dec 31) [\d:]{8} 19(?:70|69)|\((?:nonexistent|revision 0)\))/;

const BINARY_NOTES = [
  /^Binary files (.{1,500}?) and (.{1,500}) differ$/gm,
  /^Binary file (.{1,500}) has changed$/gm,
  /^Index: (.{1,500})\n=+\nCannot display: /gm,
];

/** The files of a unified diff, in its order (a log's oldest commit first) and with the counts that `git apply --numstat` gives. */
export function parseDiff(saved: string, name = "The diff"): ChangedFile[] {
  refuseOversized(saved, name);
  const text = oldestFirst(tidyPatch(saved));
  if (/(?:^|\n)diff --(?:cc|combined) /.test(text)) {
    throw new InputError(`${name} is a merge's combined diff. Diff against one parent: git diff COMMIT^ COMMIT.`);
  }
  // Each file is parsed alone, so that prose between files, such as a mail's, cannot pass for a header.
  const sections = text.split(/(?<=^|\n)(?=diff --git |From [0-9a-f]{40,64} |commit [0-9a-f]{40,64}\b)/);
  const ofGit = sections.filter((section) => section.startsWith(GIT_HEADER));
  const [opening = ""] = sections;
  const plain = ofGit.length === 0 ? text : holdsPlainDiff(opening) ? opening : "";
  const files = [
    ...(plain ? plainDiff(plain, name) : []),
    ...stripRoots(ofGit.flatMap((section) => gitFiles(section, name))),
  ];
  if (files.length === 0 && text.trim() !== "") {
    throw new InputError(`${name} holds no unified diff with file names. Make one with git diff or diff -u.`);
  }
  return files;
}

/** A diff that a mail's text or a commit's message quotes is not part of the change. */
function holdsPlainDiff(opening: string): boolean {
  if (/^(?:diff --git |From[ :]|commit [0-9a-f]{40})/.test(opening)) return false;
  return /^(?:--- .*\n\+\+\+ .*\n@@ |Binary files? |Index: .*\n=)/m.test(opening);
}

/** Counted before anything is split, since the pieces are what fills the memory. */
function refuseOversized(text: string, name: string): void {
  for (const { pattern, most, unit } of LIMITS) {
    let count = 0;
    for (const _match of text.matchAll(pattern)) {
      if (++count > most)
        throw new InputError(`${name} is over the limit of ${plural(most, unit)}. Review it in parts.`);
    }
  }
}

function parse(text: string, name: string): StructuredPatch[] {
  const damaged = (problem: string) =>
    new InputError(`${name} is cut short or damaged (${problem.slice(0, 200)}). Make it again with git diff.`);
  if (/(?:^|\n)@@ (?!-\d+(?:,\d+)? \+\d+(?:,\d+)? @@)/.test(text)) throw damaged("a hunk has no line numbers");
  try {
    return parsePatch(text);
  } catch (error) {
    const where = text.startsWith(GIT_HEADER) ? `from "${text.slice(0, 100).split("\n")[0]}": ` : "";
    throw damaged(where + messageOf(error));
  }
}

function gitFiles(section: string, name: string): ChangedFile[] {
  const [patch, ...following] = parse(section, name);
  if (!patch) return [];
  const [header = ""] = section.split(/\n(?=--- |@@ )/, 1);
  const binary = patch.isBinary || header.includes("\nGIT binary patch\n");
  const file: ChangedFile = { ...gitPaths(header, patch), status: gitStatus(patch), ...contentOf(patch) };
  // GitHub's files API can leave a file with its first line alone; any more of a header promises content.
  const empty = patch.isCreate || patch.isDelete || patch.isRename || patch.isCopy || binary;
  const promised = section.includes("\n--- ") || (header.includes("\nindex ") && !empty);
  if (file.path === "" || (promised && patch.hunks.length === 0)) {
    throw new InputError(
      `${name} is cut short after "${header.slice(0, 100).split("\n")[0]}". Make it again with git diff.`,
    );
  }
  return [binary ? { ...file, added: null, deleted: null, skipped: "binary" } : file, ...plainFiles(following)];
}

/** Prefixes may be a/ and b/, the letters of diff.mnemonicPrefix, or absent. */
function gitPaths(header: string, patch: StructuredPatch): Pick<ChangedFile, "path" | "oldPath"> {
  if (patch.isRename || patch.isCopy) {
    // With only the "rename from" and "rename to" lines to go by, the parser always writes a/ and b/.
    const [named] = parsePatch(header);
    return { path: withoutPrefix(named?.newFileName ?? ""), oldPath: withoutPrefix(named?.oldFileName ?? "") };
  }
  const [line = ""] = header.slice(GIT_HEADER.length).split("\n", 1);
  // The line names the file twice, and a name may hold spaces. Two equal halves have no prefixes.
  const secondHalf = line.slice(Math.ceil(line.length / 2));
  const named = [patch.newFileName, patch.oldFileName].find((name) => name && name !== NO_FILE) ?? secondHalf;
  const path = line === `${secondHalf} ${secondHalf}` ? named : withoutPrefix(named);
  const { oldFileName = NO_FILE } = patch;
  return { path, oldPath: oldFileName === NO_FILE || path === named ? path : withoutPrefix(oldFileName) };
}

function gitStatus(patch: StructuredPatch): ChangedFile["status"] {
  if (patch.isRename) return "renamed";
  if (patch.isCopy) return "copied";
  if (patch.isCreate || patch.oldFileName === NO_FILE) return "added";
  return patch.isDelete || patch.newFileName === NO_FILE ? "deleted" : "modified";
}

/** From diff -u, Subversion or Mercurial. */
function plainDiff(text: string, name: string): ChangedFile[] {
  const leftOut = /^Only in .{1,200}: .{1,200}/m.exec(text)?.[0];
  if (leftOut) throw new InputError(`${name} leaves out a file ("${leftOut}"). Make it again with diff -ruN.`);
  return [...plainFiles(parse(text, name)), ...plainBinaries(text)];
}

function plainFiles(patches: StructuredPatch[]): ChangedFile[] {
  return patches.flatMap((patch) => {
    const { oldFileName, newFileName, hunks } = patch;
    if (oldFileName === undefined || newFileName === undefined || hunks.length === 0) return [];
    const path = plainPath(oldFileName, newFileName);
    return { path, oldPath: path, status: plainStatus(patch), ...contentOf(patch) };
  });
}

function withoutPrefix(name: string): string {
  return name.slice(name.indexOf("/") + 1);
}

function contentOf(patch: StructuredPatch): Pick<ChangedFile, "added" | "deleted" | "hunks"> {
  const hunks = patch.hunks.map(toHunk);
  return { added: addedLines({ hunks }).length, deleted: deletedLines({ hunks }).length, hunks };
}

function toHunk({ lines: marked, ...range }: StructuredPatchHunk): Hunk {
  let line = range.newStart;
  const lines: DiffLine[] = [];
  for (const raw of marked) {
    const text = raw.slice(1);
    if (raw.startsWith("-")) lines.push({ kind: "deleted", text, line });
    else if (!raw.startsWith("\\")) lines.push({ kind: raw.startsWith("+") ? "added" : "context", text, line: line++ });
  }
  return { ...range, lines };
}

/** `git log -p` prints the newest commit first. Only the blobs show whether it was given --reverse. */
function oldestFirst(patch: string): string {
  if (!new RegExp(`^${HEADING}`).test(patch)) return patch;
  const commits = patch.split(new RegExp(`\\n(?=${HEADING})`));
  const reversed = commits.toReversed();
  return continuations(reversed) >= Math.max(1, continuations(commits)) ? reversed.join("\n") : patch;
}

/** How often a commit takes up a file as one before it left it. */
function continuations(commits: string[]): number {
  const left = new Set<string | undefined>();
  let count = 0;
  for (const commit of commits) {
    const blobs = [...commit.matchAll(BLOBS)];
    count += blobs.filter(([, before]) => left.has(before)).length;
    for (const [, , after = ""] of blobs) if (/[^0]/.test(after)) left.add(after);
  }
  return count;
}

/** What stands before the part that the two sides share is a prefix, such as `old/` and `new/`. */
function plainPath(oldName: string, newName: string): string {
  const [before = [], after = []] = [oldName, newName].map((name) => name.split(/[\\/]/));
  if ([oldName, newName].includes(NO_FILE))
    return (newName === NO_FILE ? before : after).join("/").replace(/^[ab.]\//, "");
  if (before[0] === "a" && after[0] === "b") return after.slice(1).join("/");
  const differing = after.findLastIndex((name, index) => name !== before.at(index - after.length));
  // Two names of a renamed file share no end, so only a first folder that differs is taken for a prefix.
  const isRenamed = differing === after.length - 1;
  const hasOwnRoots = after.length > 1 && before.length > 1 && before[0] !== after[0];
  const start = isRenamed ? Number(hasOwnRoots) : differing + 1;
  return after.slice(start).join("/").replace(/^\.\//, "");
}

/** The dates count only where that side is empty, since a whole tree can be dated at the epoch. */
function plainStatus(patch: StructuredPatch): ChangedFile["status"] {
  const isAbsent = (header = "", lines: "oldLines" | "newLines") =>
    ABSENT.test(header) && patch.hunks.every((hunk) => hunk[lines] === 0);
  if (patch.oldFileName === NO_FILE || isAbsent(patch.oldHeader, "oldLines")) return "added";
  return patch.newFileName === NO_FILE || isAbsent(patch.newHeader, "newLines") ? "deleted" : "modified";
}

/** These have a remark in the place of headers and hunks. */
function plainBinaries(text: string): ChangedFile[] {
  return BINARY_NOTES.flatMap((note) => [...text.matchAll(note)]).map(([, before = "", after = before]) => {
    const path = plainPath(before, after);
    return { path, oldPath: path, status: "modified", added: null, deleted: null, hunks: [], skipped: "binary" };
  });
}
