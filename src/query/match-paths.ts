import picomatch from "picomatch";

/** Globs as people type them: `*.py` and `utils.py` match in any folder, and a folder matches all that it holds. */
export function pathMatcher(globs: string[]): (path: string) => boolean {
  const patterns = globs.flatMap((typed) => {
    const glob = cleanPath(typed) || "**";
    return [`**/${glob}`, `**/${glob}/**`];
  });
  const matches = picomatch(patterns, { dot: true, nocase: true });
  const known = new Map<string, boolean>();
  return (path) => {
    const wanted = known.get(path) ?? matches(path);
    known.set(path, wanted);
    return wanted;
  };
}

/** As git spells it: forward slashes, with none at either end. */
export function cleanPath(typed: string): string {
  return typed
    .trim()
    .split(/[\\/]/)
    .filter((part) => part !== "" && part !== ".")
    .join("/");
}
