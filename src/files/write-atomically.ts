import {
  closeSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { codeOf } from "../errors.js";

/** Returns once the bytes are on the disk, so that a rename after it cannot expose an empty file. */
export function writeDurably(file: string, content: string | Buffer, mode?: number): void {
  const descriptor = openSync(file, "w", mode);
  try {
    writeFileSync(descriptor, content);
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/**
 * Leaves the old content or the new, whatever stops it. Makes the folder, follows a link and keeps the mode.
 * Returns false, having touched nothing, when the file already holds the content.
 * Not by write-file-atomic: the draft that it leaves after a kill cannot be told from a file of the user's.
 */
export function writeAtomically(file: string, content: string | Buffer): boolean {
  const existing = statSync(file, { throwIfNoEntry: false });
  if (existing && !existing.isFile()) {
    // A device or a pipe, such as /dev/stdout, must not be replaced.
    writeFileSync(file, content);
    return true;
  }
  if (existing && readFileSync(file).equals(Buffer.from(content))) return false;
  const target = existing ? realpathSync(file) : file;
  const draft = join(dirname(target), `.precedent-${process.pid}.tmp`);
  mkdirSync(dirname(target), { recursive: true });
  removeAbandonedDrafts(dirname(target));
  try {
    writeDurably(draft, content, existing?.mode);
    renameSync(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
  return true;
}

/** A killed run leaves its draft behind, where it would be committed with the rest. */
function removeAbandonedDrafts(folder: string): void {
  for (const name of readdirSync(folder)) {
    const pid = /^\.precedent-(\d+)\.tmp$/.exec(name)?.[1];
    if (pid && hasEnded(Number(pid))) rmSync(join(folder, name), { force: true });
  }
}

function hasEnded(pid: number): boolean {
  try {
    // Signal 0 only asks.
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return codeOf(error) === "ESRCH";
  }
}
