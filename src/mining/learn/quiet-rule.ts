import { posix } from "node:path";
import { distinctBy } from "../../collections.js";
import { matchesAny } from "../../paths/match-paths.js";
import { pullKey } from "../../skill/count-evidence.js";
import type { Quieting } from "../../skill/skill-schema.js";
import type { JudgedFinding } from "./gather-answers.js";
import { isActedOn } from "./judge-finding.js";

/**
 * A rule is noise when three quarters of its last twelve answers are dismissals, so the ninth in a row silences even
 * one with a long good record. Six on three pulls are the least: one bad afternoon on one pull is no habit.
 */
const NOISE = { window: 12, share: 0.75, dismissals: 6, pulls: 3 };

/** A rule holds elsewhere when it has been acted on there this often, and more often than dismissed. */
const ACTED_ELSEWHERE = 2;

/** A folder whose name would be read as a glob, or as Markdown, is not written into a skill. */
const PLAIN_FOLDER = /^[\w./+-]{1,200}$/;

const isDismissed = ({ fate }: JudgedFinding) => fate === "dismissed";

/** What one rule's findings, oldest first, add to what was decided of it before. */
export function quietRule(id: string, findings: JudgedFinding[], before: Quieting[]): Quieting[] {
  if (before.some(({ folder }) => folder === undefined)) return [];
  const quietPaths = before.flatMap(({ folder }) => (folder ? `${folder}/**` : []));
  const answered = findings.filter(
    (one) => (isDismissed(one) || isActedOn(one.fate)) && !matchesAny(quietPaths, one.path),
  );

  const [narrowing] = foldersOf(answered.filter(isDismissed))
    .flatMap((folder) => {
      const isInside = ({ path }: JudgedFinding) => path.startsWith(`${folder}/`);
      const inside = answered.filter(isInside);
      const noise = noiseIn(inside);
      return noise && holds(answered.filter((one) => !isInside(one)))
        ? { folder, noise, excess: excessIn(inside) }
        : [];
    })
    .sort((a, b) => b.excess - a.excess || b.folder.length - a.folder.length);
  if (narrowing) {
    const narrowed = { id, folder: narrowing.folder, ...narrowing.noise };
    return [narrowed, ...quietRule(id, findings, [...before, narrowed])];
  }
  const noise = noiseIn(answered);
  return noise ? [{ id, ...noise }] : [];
}

function noiseIn(answered: JudgedFinding[]): Pick<Quieting, "answered" | "threads"> | undefined {
  const recent = answered.slice(-NOISE.window);
  const dismissed = recent.filter(isDismissed);
  // One large pull can fill the window, so the pulls are counted on all of the record.
  const pulls = distinctBy(answered.filter(isDismissed), pullKey).length;
  const isNoise = dismissed.length >= Math.max(NOISE.dismissals, NOISE.share * recent.length) && pulls >= NOISE.pulls;
  return isNoise ? { answered: recent.length, threads: dismissed.map(({ url }) => url) } : undefined;
}

function holds(answered: JudgedFinding[]): boolean {
  const recent = answered.slice(-NOISE.window);
  return recent.filter((one) => !isDismissed(one)).length >= ACTED_ELSEWHERE && excessIn(recent) < 0;
}

/** How many more were dismissed than acted on. */
function excessIn(answered: JudgedFinding[]): number {
  return 2 * answered.filter(isDismissed).length - answered.length;
}

function foldersOf(findings: JudgedFinding[]): string[] {
  const folders = findings.flatMap(({ path }) =>
    posix
      .dirname(path)
      .split("/")
      .map((_name, index, names) => names.slice(0, index + 1).join("/")),
  );
  return [...new Set(folders)].filter((folder) => folder !== "." && PLAIN_FOLDER.test(folder)).sort();
}
