import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { readText } from "../files/read-text.js";
import type { Change, ChangedFile } from "./change.js";

/**
 * The text of a file that steers the review, such as the config or a skill: the base's version where the change edits
 * it, and the disk's otherwise. Undefined when that version does not exist.
 */
export async function trustedText(change: Change, file: string): Promise<string | undefined> {
  const onDisk = () => (existsSync(file) ? readText(file) : undefined);
  const edits = editsTo(change, file);
  if (edits.length === 0) return onDisk();
  const { checkout, snapshots } = change;
  if (checkout) {
    const edited = spellingsOf(file).find((place) => editsAt(change, place).length > 0) ?? file;
    return snapshots?.base.read(pathIn(checkout, edited));
  }
  const newLink = edits.some(({ status }) => status === "added") && realLocation(file) !== resolve(file);
  return edits.reduceRight(undo, newLink ? undefined : onDisk());
}

/** The change's entries for the file, for a link that leads to it, or for what is in it if it is a folder. */
export function editsTo(change: Change, file: string): ChangedFile[] {
  if (change.target.kind === "paths") return [];
  return [...new Set(spellingsOf(file).flatMap((place) => editsAt(change, place)))];
}

/** As named first, so that a link which the change made is not followed. */
function spellingsOf(file: string): string[] {
  return [resolve(file), join(realLocation(dirname(file)), basename(file)), realLocation(file)];
}

/** The file system may ignore letter case, and a bare diff does not say which folder its paths start from. */
function editsAt({ files, checkout }: Change, place: string): ChangedFile[] {
  const own = (checkout ? pathIn(checkout, place) : place.replaceAll(sep, "/")).toLowerCase();
  const concerns = (changed: string) => {
    const path = changed.toLowerCase();
    return checkout ? `${own}/`.startsWith(`${path}/`) || path.startsWith(`${own}/`) : own.endsWith(`/${path}`);
  };
  return files.filter(({ path, oldPath, status }) => concerns(path) || (status === "renamed" && concerns(oldPath)));
}

export function pathIn(root: string, file: string): string {
  return relative(root, file).replaceAll(sep, "/");
}

/** Follows links as far as the path exists. */
export function realLocation(file: string): string {
  const absolute = resolve(file);
  return existsSync(absolute) ? realpathSync(absolute) : join(realLocation(dirname(absolute)), basename(absolute));
}

/** A bare diff has no base to read. If the disk holds its result, the diff is taken back; if not, the disk is the base. */
function undo(text: string | undefined, { status, hunks, added }: ChangedFile): string | undefined {
  const side = (hunk: ChangedFile["hunks"][number], without: string) =>
    hunk.lines
      .filter(({ kind }) => kind !== without)
      .map((line) => `${line.text}\n`)
      .join("");
  if (status === "deleted") return text ?? hunks.map((hunk) => side(hunk, "added")).join("");
  if (text === undefined || added === null) return undefined;

  const current = `\n${text.replaceAll("\r\n", "\n").replace(/\n?$/, "\n")}`;
  let [restored, done] = ["", 1];
  for (const hunk of hunks) {
    const result = side(hunk, "deleted").replace(/^\ufeff/, "");
    const start = current.indexOf(`\n${result}`, done - 1) + 1;
    const stillBefore = result.length < side(hunk, "added").length && current.includes(side(hunk, "added"));
    if (start === 0 || stillBefore) return text;
    restored += current.slice(done, start) + side(hunk, "added");
    done = start + result.length;
  }
  return status === "modified" ? restored + current.slice(done) : undefined;
}
