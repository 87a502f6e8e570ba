import picomatch from "picomatch";
import { withPlainBrackets } from "../paths/spell-glob.js";

/**
 * Globs as people type them: `*.py` and `utils.py` match in any folder, a folder matches all that it holds, and a leading
 * `!` leaves files out.
 */
export function pathMatcher(globs: string[]): (path: string) => boolean {
  const included = globs.filter((glob) => !isExclusion(glob));
  const ignore = globs.filter(isExclusion).flatMap((glob) => patternsOf(glob.slice(1)));
  const matches = picomatch(included.length > 0 ? included.flatMap(patternsOf) : "**", {
    dot: true,
    nocase: true,
    ignore,
  });
  const known = new Map<string, boolean>();
  return (path) => {
    const wanted = known.get(path) ?? matches(path);
    known.set(path, wanted);
    return wanted;
  };
}

function isExclusion(glob: string): boolean {
  return /^![^(]/.test(glob);
}

function patternsOf(typed: string): string[] {
  const glob = cleanPath(typed) || "**";
  return withPlainBrackets(glob).flatMap((each) => [`**/${each}`, `**/${each}/**`]);
}

/** As git spells it: forward slashes, with none at either end. */
export function cleanPath(typed: string): string {
  return typed
    .trim()
    .split(/[\\/]/)
    .filter((part) => part !== "" && part !== ".")
    .join("/");
}
