/** Windows' separators as git's. Beside a forward slash, a backslash before a bracket is an escape, and stays. */
export function forwardSlashes(glob: string): string {
  return glob.replace(glob.includes("/") ? /\\(?![[\](){}!])/g : /\\/g, "/");
}

/** The glob, and the same with its brackets as they stand: web frameworks name folders `(auth)` and `[...slug]`. */
export function withPlainBrackets(glob: string): string[] {
  return [...new Set([glob, glob.replace(/(?<!\\)[()[\]]/g, "\\$&")])];
}

/** As in .gitignore, a glob with no slash matches at any depth, and any other from the root. It takes no final slash. */
export function placeGlob(glob: string): string {
  return glob.includes("/") || glob === "**" ? glob.replace(/^\.?\//, "") : `**/${glob}`;
}

/** As git spells it: forward slashes, with none at either end. */
export function cleanPath(typed: string): string {
  return typed
    .trim()
    .split(/[\\/]/)
    .filter((part) => part !== "" && part !== ".")
    .join("/");
}
