import { join, resolve } from "node:path";
import { distinctBy } from "../../collections.js";
import { InputError } from "../../errors.js";
import { readText } from "../../files/read-text.js";
import { type ConflictSides, splitConflict } from "../../files/split-conflict.js";
import { showPath } from "../../terminal/show-path.js";
import { historyEnd, splitLessons, totalPulls } from "../describe-rule.js";
import { parseSkill, RULES_FILE } from "../read-skill.js";
import type { Skill } from "../skill-schema.js";
import { minedRules } from "./apply-curation.js";
import { CURATION_FILE, fromDisk, parseCuration, sharedFiles } from "./curation-file.js";
import type { SkillPlace } from "./find-skills.js";
import { mergeCurations } from "./merge-curations.js";

/** The whole versions of a file that git is merging, if it still has them. */
export type MergedVersions = (file: string) => Promise<ConflictSides | undefined>;

export interface MendedMerge {
  /** By file, for those that had a conflict. */
  texts: Map<string, string>;
  /** By folder, for those whose rules.json had one. */
  skills: Map<string, Skill>;
  warnings: string[];
}

/** Both sides' decisions, and the rules of the side that has mined further. It writes nothing. */
export async function mendMerge({ dirs, folder }: SkillPlace, versionsOf: MergedVersions): Promise<MendedMerge> {
  const mended: MendedMerge = { texts: new Map(), skills: new Map(), warnings: [] };
  const mendDecisions = async (file: string) => {
    const marked = splitConflict(fromDisk(file) ?? "");
    if (!marked) return fromDisk(file);
    const { text, clashes } = mergeCurations((await versionsOf(file)) ?? marked, file);
    mended.warnings.push(...clashes.map((clash) => `${showPath(file)}: ${clash}`));
    mended.texts.set(file, text);
    return text;
  };

  const folders = [...(folder ? [folder] : []), ...dirs.flatMap((dir) => [resolve(dir, ".."), dir])];
  for (const file of new Set(folders.map((each) => resolve(each, CURATION_FILE)))) {
    const curation = parseCuration((await mendDecisions(file)) ?? "", file);
    for (const shared of sharedFiles({ file, curation })) await mendDecisions(shared);
  }
  for (const dir of dirs) {
    const file = join(dir, RULES_FILE);
    const marked = splitConflict(readText(file));
    if (!marked) continue;
    const whole = await versionsOf(file);
    mended.skills.set(dir, whole ? furthestFirst(whole, file)[0] : fromMarkers(marked, file));
  }
  return mended;
}

function furthestFirst({ ours, theirs }: ConflictSides, file: string): [Skill, Skill] {
  const [one, other] = [parseSkill(ours, file), parseSkill(theirs, file)];
  const isBehind =
    historyEnd(one) === historyEnd(other) ? totalPulls(one) < totalPulls(other) : historyEnd(one) < historyEnd(other);
  return isBehind ? [other, one] : [one, other];
}

/** Where git merged the removal of a rule and not its setting aside, each side of the markers lacks the other's rule. */
function fromMarkers(marked: ConflictSides, file: string): Skill {
  try {
    const sides = furthestFirst(marked, file);
    const setAside = distinctBy(
      sides.flatMap((side) => side.setAside ?? []),
      ({ rule }) => rule.id,
    ).sort((a, b) => a.position - b.position);
    const rest = distinctBy(
      sides.flatMap((side) => minedRules({ ...side, setAside: [] })),
      ({ id }) => id,
    ).filter(({ id }) => !setAside.some(({ rule }) => rule.id === id));
    return { ...sides[0], ...splitLessons(rest), setAside };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(
      `${file} has a merge conflict that cannot be read. Restore either side's version of it, then run precedent rules apply --force.`,
    );
  }
}
