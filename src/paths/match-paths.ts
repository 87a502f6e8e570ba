import picomatch from "picomatch";
import { cleanPath, forwardSlashes, placeGlob, withPlainBrackets } from "./spell-glob.js";

/** The plain globs for which a user's glob stands, by the depth at which it may match. */
const DEPTHS = {
  /** From the root, and just as written. */
  root: (glob: string) => [glob],
  /** As in .gitignore: a glob with no slash matches at any depth, and a folder stands for all that is in it. */
  gitignore(glob: string) {
    if (!/[^./\\]/.test(glob)) return [];
    const placed = placeGlob(forwardSlashes(glob).replace(/\/$/, ""));
    return (/\*(?:\.[\w{},]+)?$/.test(placed) ? [placed] : [placed, `${placed}/**`]).flatMap(withPlainBrackets);
  },
  /** In any folder, even with a slash. A folder stands for all that is in it. */
  any: (glob: string) => withPlainBrackets(cleanPath(glob) || "**").flatMap((each) => [`**/${each}`, `**/${each}/**`]),
};

/** The plain globs that match what `matchesAny` does, for other tools. */
export const spellGlobs = DEPTHS.gitignore;

type PathTest = (path: string) => boolean;

/** Tests whether any of the globs matches a path. Dotfiles match like any others. */
export function globMatcher(
  globs: readonly string[],
  { depth, ignoreCase }: { depth: keyof typeof DEPTHS; ignoreCase: boolean },
): PathTest {
  const matches = picomatch(globs.flatMap(DEPTHS[depth]), { dot: true, nocase: ignoreCase });
  // picomatch takes a second argument, which `filter` and `some` would fill with an index.
  return (path) => matches(path);
}

const matchers = new Map<string, PathTest>();

/** For the globs of rules, detectors, lenses and the config's `review`. */
export function matchesAny(globs: readonly string[], path: string): boolean {
  return globs.some((glob) => {
    const matches = matchers.get(glob) ?? globMatcher([glob], { depth: "gitignore", ignoreCase: false });
    matchers.set(glob, matches);
    return matches(path);
  });
}

/** For a rule's or a detector's `paths`, where no glob means every file and a leading ! leaves files out. */
export function inScope(globs: readonly string[], path: string): boolean {
  const included = globs.filter((glob) => !glob.startsWith("!"));
  const excluded = globs.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1));
  return (included.length === 0 || matchesAny(included, path)) && !matchesAny(excluded, path);
}

/** For the globs of a search, which are typed in haste. A leading ! leaves files out. */
export function pathMatcher(globs: string[]): PathTest {
  const loosely = (some: string[]) => globMatcher(some, { depth: "any", ignoreCase: true });
  const isExclusion = (glob: string) => /^![^(]/.test(glob);
  const included = globs.filter((glob) => !isExclusion(glob));
  const isIncluded = loosely(included.length > 0 ? included : ["**"]);
  const isExcluded = loosely(globs.filter(isExclusion).map((glob) => glob.slice(1)));
  const known = new Map<string, boolean>();
  return (path) => {
    const wanted = known.get(path) ?? (isIncluded(path) && !isExcluded(path));
    known.set(path, wanted);
    return wanted;
  };
}
