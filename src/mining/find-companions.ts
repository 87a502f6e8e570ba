import { groupBy, tally } from "../collections.js";
import { isProse, testGlob } from "../paths/file-kind.js";
import type { Companion } from "../skill/companion-schema.js";
import type { Pull } from "../store/records.js";

/** A sweeping change touches everything, and says nothing of what belongs together. */
const MAX_FILES = 40;
const MIN_TOGETHER = 4;
const MIN_SHARE = 0.85;
/** Thousands of pairs are tried, so a pair must be far likelier than chance would make it. */
const MAX_CHANCE = 0.002;
const MAX_COMPANIONS = 12;
const EXAMPLES = 3;

/** Deeper folders are not told apart. */
const MAX_DEPTH = 10;

/** Files that people forget. Two source files that often change together prove only that both are busy. */
const KINDS: [what: string, file: RegExp][] = [
  ["a changelog entry", /(?:^|\/)(?:change(?:log|s)|release[-_]?notes|news)(?:\.\w+)?$/i],
  ["a docs update", /\.(?:md|mdx|rst|adoc)$/i],
  ["a lock file update", /(?:\.lock|-lock\.\w+|(?:^|\/)go\.sum)$/],
  ["a registry entry", /(?:^|[/_-])(?:registry|bindings|manifest|schema)\.\w+$/i],
];
/** These change because something else did, so they call for nothing themselves. */
const FOLLOWER = /^\.|(?:^|\/)(?:docs?|examples?|benchmarks?)\/|\.lock$/i;
const GLOB_CHARACTER = /[*?[\]{}()!+@|\\]/;

/** What usually changes together, from the files of the category's merged pulls. */
export function findCompanions(all: Pull[]): Companion[] {
  const pulls = all.flatMap(({ files, url }) => {
    if (!files?.length || files.length > MAX_FILES) return [];
    const plain = files.filter((file) => !GLOB_CHARACTER.test(file));
    const expected = new Map(plain.flatMap((file) => companionOf(file) ?? []).map(({ glob, what }) => [glob, what]));
    const sources = plain.filter((file) => !testGlob(file) && !isProse(file) && !FOLLOWER.test(file));
    return { url, expected, globs: new Set(sources.flatMap(globsAround)) };
  });
  const overall = new Map(tally(pulls.flatMap(({ expected }) => [...expected.keys()])));
  const byGlob = groupBy(
    pulls.flatMap((pull) => [...pull.globs].map((glob) => ({ glob, pull }))),
    ({ glob }) => glob,
  );

  const found = [...byGlob].flatMap(([when, entries]) =>
    tally(entries.flatMap(({ pull }) => [...pull.expected.keys()])).flatMap(([expect, together]): Companion | [] => {
      if (together < MIN_TOGETHER || together < MIN_SHARE * entries.length || covers(when, expect)) return [];
      const elsewhere = ((overall.get(expect) ?? 0) - together + 1) / (pulls.length - entries.length + 2);
      if (chanceOf(together, entries.length, elsewhere) > MAX_CHANCE) return [];
      const both = entries.map(({ pull }) => pull).filter(({ expected }) => expected.has(expect));
      const examples = both
        .slice(-EXAMPLES)
        .map(({ url }) => url)
        .reverse();
      return { when, expect, what: both[0]?.expected.get(expect), pulls: entries.length, together, examples };
    }),
  );
  return found
    .filter((companion) => !found.some((other) => isBetter(other, companion)))
    .sort((a, b) => b.together - a.together || (a.when + a.expect < b.when + b.expect ? -1 : 1))
    .slice(0, MAX_COMPANIONS);
}

function companionOf(file: string): { glob: string; what: string } | undefined {
  const tests = testGlob(file);
  if (tests) return { glob: tests, what: "a test" };
  const kind = KINDS.find(([, pattern]) => pattern.test(file));
  return kind && { glob: file, what: kind[0] };
}

/** The file, and each folder above it. */
function globsAround(file: string): string[] {
  return [file, ...[...file.matchAll(/\//g)].slice(0, MAX_DEPTH).map(({ index }) => `${file.slice(0, index)}/**`)];
}

function covers(glob: string, path: string): boolean {
  return glob === path || (glob.endsWith("/**") && path.startsWith(glob.slice(0, -2)));
}

/** Of a folder and a part of it, the folder says more only if it has more pulls behind it. */
function isBetter(one: Companion, other: Companion): boolean {
  if (one === other || one.expect !== other.expect) return false;
  if (covers(one.when, other.when)) return one.together > other.together;
  return covers(other.when, one.when) && one.together === other.together;
}

/** An upper bound (Chernoff's) on seeing `hits` or more in `trials`, when each has the chance `rate`. */
function chanceOf(hits: number, trials: number, rate: number): number {
  const share = hits / trials;
  if (share <= rate) return 1;
  const misses = share === 1 ? 0 : (1 - share) * Math.log((1 - share) / (1 - rate));
  return Math.exp(-trials * (share * Math.log(share / rate) + misses));
}
