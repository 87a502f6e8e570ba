import type { ChangedFile } from "../change.js";

/**
 * `git diff --no-index old new` starts each path with the folder that was compared. The two folders show in a file
 * that has two names without being renamed, and are taken off every path.
 */
export function stripRoots(files: ChangedFile[]): ChangedFile[] {
  const pairs = files.filter(({ status, path, oldPath }) => status === "modified" && path !== oldPath);
  const [oldRoot = "", newRoot = ""] = pairs.map(rootsOf).find(Boolean) ?? [];
  const strip = (path: string, root: string) => (path.startsWith(root) ? path.slice(root.length) : path);
  return files.map((file) => {
    const path = strip(file.path, file.status === "deleted" ? oldRoot : newRoot);
    const moved = file.status === "renamed" || file.status === "copied";
    return { ...file, path, oldPath: moved ? strip(file.oldPath, oldRoot) : path };
  });
}

/** What stands before the end that both names share. Two files of different names have none. */
function rootsOf({ oldPath, path }: ChangedFile): string[] | undefined {
  const [before, after] = [oldPath.split("/"), path.split("/")];
  if (before.at(-1) !== after.at(-1)) return undefined;
  while (after.length > 0 && before.at(-1) === after.at(-1)) {
    before.pop();
    after.pop();
  }
  return [before, after].map((folders) => folders.map((folder) => `${folder}/`).join(""));
}
