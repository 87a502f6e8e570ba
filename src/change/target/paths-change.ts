import { isAbsolute, relative, resolve } from "node:path";
import { InputError } from "../../errors.js";
import { cleanPath, forwardSlashes } from "../../paths/spell-glob.js";
import { clipList } from "../../text/clip.js";
import type { Change } from "../change.js";
import { realLocation } from "../trusted-text.js";
import { findCheckout } from "./checkout.js";
import { worktreeSnapshot } from "./snapshots.js";

/** A change to these files, of which no line is written yet. */
export function changeToPaths(paths: string[], title?: string): Change {
  return {
    target: { kind: "paths", label: clipList(paths), base: null, head: null },
    title,
    files: paths.map((path) => ({ path, oldPath: path, status: "modified", added: 0, deleted: 0, hunks: [] })),
  };
}

/** The same for paths as they are typed in `cwd`. In a checkout, a folder stands for the files in it. */
export async function changeToTypedPaths(cwd: string, typed: string[], title?: string): Promise<Change> {
  const checkout = await findCheckout(cwd).catch(() => undefined);
  const root = checkout?.root ?? realLocation(cwd);
  const named = typed.map((path) => fromRoot(root, realLocation(resolve(cwd, forwardSlashes(path.trim())))));
  const known = (checkout && (await worktreeSnapshot(root).paths?.())) ?? [];
  const paths = named.flatMap((path) => {
    const inside = known.filter((file) => path === "" || file.startsWith(`${path}/`));
    return inside.length > 0 ? inside : [path];
  });
  const change = changeToPaths([...new Set(paths)], title);
  return { ...change, checkout: checkout?.root, target: { ...change.target, label: clipList(typed) } };
}

/** Agents hold absolute paths, which no rule's globs and no stored thread would match. */
export function fromRoot(root: string, typed: string): string {
  if (!isAbsolute(typed)) return cleanPath(typed);
  const inside = relative(root, typed);
  const path = cleanPath(inside);
  if (!isAbsolute(inside) && path.split("/")[0] !== "..") return path;
  throw new InputError(`${typed} is outside ${root}. Give the path from the repository's root.`);
}
