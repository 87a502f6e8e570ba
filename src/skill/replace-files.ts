import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { lock } from "proper-lockfile";
import { codeOf, IncompleteError } from "../errors.js";
import { writeDurably } from "../files/write-atomically.js";

/**
 * Replaces a folder's files as one. They are all written to DRAFT, where a full disk or a kill harms nothing; renaming
 * DRAFT to READY commits them; and whoever next holds the lock finishes moving them if this process cannot.
 */
const DRAFT = ".precedent-draft";
const READY = ".precedent-ready";

/** A killed run's lock expires after this long. Nothing slow happens under the lock. */
const STALE_MS = 10_000;
const POLL_MS = 250;

// proper-lockfile dies of any signal that nobody else listens for. A file size limit should be an error instead.
process.on("SIGXFSZ", () => {});

/** Runs `work` as the only writer of the skill's folder. */
export async function withSkillLock<T>(dir: string, work: () => T | Promise<T>): Promise<T> {
  mkdirSync(dirname(dir), { recursive: true });
  const release = await acquire(dir);
  try {
    finish(dir);
    return await work();
  } finally {
    await release();
  }
}

/** In the order of their names, so that two commands never wait for each other. */
export function withSkillLocks<T>(dirs: string[], work: () => Promise<T>): Promise<T> {
  const [first, ...rest] = dirs.toSorted();
  return first === undefined ? work() : withSkillLock(first, () => withSkillLocks(rest, work));
}

async function acquire(dir: string): Promise<() => Promise<void>> {
  const lockfilePath = join(dirname(dir), `.${basename(dir)}.lock`);
  // The library's own retries would also wait out a folder that cannot be written.
  for (let attempt = 0; attempt < (3 * STALE_MS) / POLL_MS; attempt++) {
    try {
      return await lock(dir, { realpath: false, lockfilePath, stale: STALE_MS });
    } catch (error) {
      if (codeOf(error) !== "ELOCKED") throw error;
      await setTimeout(POLL_MS);
    }
  }
  throw new IncompleteError(`Another command is writing ${dir}. Run this again after it.`);
}

/** Call it inside `withSkillLock`. Files that are not named stay as they are. */
export function replaceFiles(dir: string, files: Map<string, string | Buffer>): void {
  if (files.size === 0) return;
  const created = mkdirSync(join(dir, DRAFT), { recursive: true });
  try {
    for (const [index, [path, content]] of [...files].entries()) {
      mkdirSync(dirname(join(dir, path)), { recursive: true });
      const mode = statSync(join(dir, path), { throwIfNoEntry: false })?.mode;
      // The suffix keeps agents from loading a draft as a skill.
      writeDurably(join(dir, DRAFT, `${index}.${encodeURIComponent(path)}.new`), content, mode);
    }
    renameSync(join(dir, DRAFT), join(dir, READY));
  } catch (error) {
    rmSync(created ?? join(dir, DRAFT), { recursive: true, force: true });
    throw error;
  }
  finish(dir);
}

function finish(dir: string): void {
  rmSync(join(dir, DRAFT), { recursive: true, force: true });
  if (!existsSync(join(dir, READY))) return;
  for (const name of readdirSync(join(dir, READY)).sort()) {
    const path = decodeURIComponent(name.slice(name.indexOf(".") + 1, -".new".length));
    // Only what `replaceFiles` could have named: the folder may have come from somebody else.
    if (/^(?:references\/)?\w[\w.-]*$/.test(path)) renameSync(join(dir, READY, name), join(dir, path));
  }
  rmSync(join(dir, READY), { recursive: true });
}
