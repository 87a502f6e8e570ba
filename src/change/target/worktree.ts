import { fstatSync, lstatSync, type Stats } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import type { ChangedFile } from "../change.js";
import { MAX_FILE_BYTES } from "../diff/mark-skipped.js";
import { type Checkout, type Scratch, scratchGit } from "./checkout.js";
import { git } from "./git.js";

/** How far git looks for a NUL before it calls a file text. */
const SNIFFED_BYTES = 8000;

/** A file that differs between HEAD, the index and the disk. */
export interface Uncommitted {
  path: string;
  untracked: boolean;
  /** It has staged edits, and has been edited again on disk. */
  editedSinceStaged: boolean;
  unmerged: boolean;
  stats: Stats | undefined;
  /** Changes whenever the file does, in the index or on disk. */
  fingerprint: string;
}

/** Leaves out the files to which this process's own output is redirected. */
export async function listUncommitted(root: string): Promise<Uncommitted[]> {
  const flags = ["--porcelain=v2", "-z", "--untracked-files=all", "--no-renames", "--ignore-submodules=dirty"];
  const status = await git(["status", ...flags], { cwd: root });
  const outputs = [1, 2].map((descriptor) => fstatSync(descriptor));
  return status.split("\0").flatMap((entry) => {
    const path = /^(?:\? |1(?: \S+){7} |u(?: \S+){9} )(.+)$/s.exec(entry)?.[1];
    if (path === undefined) return [];
    const stats = statOf(join(root, path));
    if (outputs.some(({ dev, ino }) => stats?.ino === ino && stats.dev === dev)) return [];
    return {
      path,
      untracked: entry.startsWith("?"),
      unmerged: entry.startsWith("u"),
      editedSinceStaged: /^1 [AMT][MTD]/.test(entry),
      stats,
      fingerprint: `${entry} ${stats?.size} ${stats?.mtimeMs}`,
    };
  });
}

function statOf(file: string): Stats | undefined {
  try {
    return lstatSync(file);
  } catch {
    return undefined;
  }
}

/**
 * The disk's state as a tree, written to the scratch repository alone. Large new files, such as checkpoints, are
 * `tooLarge` instead of being hashed.
 */
export async function writeWorktree(
  checkout: Checkout,
  scratch: Scratch,
  head: string | null,
  uncommitted: Uncommitted[],
): Promise<{ tree: string; tooLarge: ChangedFile[] }> {
  const { root } = checkout;
  const large = uncommitted.filter(({ untracked, stats }) => untracked && (stats?.size ?? 0) > MAX_FILE_BYTES);
  // A path that ends in a slash is a repository within this one.
  const paths = uncommitted.filter((entry) => !large.includes(entry) && !entry.path.endsWith("/"));
  const run = scratchGit(checkout, scratch);
  await run(["read-tree", head ?? "--empty"]);
  await run(
    ["update-index", "--add", "--remove", "--replace", "-z", "--stdin"],
    paths.map(({ path }) => `${path}\0`).join(""),
  );
  const tree = (await run(["write-tree", "--missing-ok"])).trim();

  const tooLarge: ChangedFile[] = [];
  for (const { path } of large) {
    const skipped = (await isBinary(join(root, path))) ? "binary" : "oversized";
    tooLarge.push({ path, oldPath: path, status: "added", added: null, deleted: null, hunks: [], skipped });
  }
  return { tree, tooLarge };
}

async function isBinary(file: string): Promise<boolean> {
  const handle = await open(file);
  try {
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(SNIFFED_BYTES));
    return buffer.subarray(0, bytesRead).includes(0);
  } finally {
    await handle.close();
  }
}
