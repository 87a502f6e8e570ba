import picomatch from "picomatch";
import { forwardSlashes, placeGlob, withPlainBrackets } from "./spell-glob.js";

const matchers = new Map<string, (path: string) => boolean>();

/** As in .gitignore: a glob with no slash matches at any depth, and a folder stands for all that is in it. */
function matches(glob: string, path: string): boolean {
  let matcher = matchers.get(glob);
  if (!matcher) {
    const placed = placeGlob(forwardSlashes(glob).replace(/\/$/, ""));
    const patterns = /\*(?:\.[\w{},]+)?$/.test(placed) ? [placed] : [placed, `${placed}/**`];
    matcher = picomatch(patterns.flatMap(withPlainBrackets), { dot: true });
    matchers.set(glob, matcher);
  }
  return matcher(path);
}

export function matchesAny(globs: readonly string[], path: string): boolean {
  return globs.some((glob) => /[^./\\]/.test(glob) && matches(glob, path));
}

/** For a rule's or a detector's `paths`, where no glob means every file and a leading ! leaves files out. */
export function inScope(globs: readonly string[], path: string): boolean {
  const included = globs.filter((glob) => !glob.startsWith("!"));
  const excluded = globs.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1));
  return (included.length === 0 || matchesAny(included, path)) && !matchesAny(excluded, path);
}
