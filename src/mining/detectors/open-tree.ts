import { findCheckout } from "../../change/target/checkout.js";
import { worktreeSnapshot } from "../../change/target/snapshots.js";
import { InputError } from "../../errors.js";
import { isFolder } from "../../files/is-folder.js";
import { matchesAny } from "../../paths/match-paths.js";
import { listTree } from "../evolve/read-checkout.js";
import type { Tree } from "./try-detector.js";

/** The files of the named folder, or else of the checkout that `cwd` is in. In a git checkout, what git ignores is left out. */
export async function openTree(
  named: string | undefined,
  cwd: string,
  ignorePaths: string[],
): Promise<Tree | undefined> {
  if (named !== undefined && !isFolder(named)) {
    throw new InputError(`There is no checkout at ${named}. Check the path.`);
  }
  const checkout = await findCheckout(named ?? cwd);
  const root = named ?? checkout?.root;
  if (root === undefined) return undefined;
  const files = (checkout && (await worktreeSnapshot(root).paths?.())) ?? listTree(root).files;
  return { root, files: files.filter((path) => !matchesAny(ignorePaths, path)).sort() };
}
