import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "../../errors.js";
import { writeAtomically } from "../../files/write-atomically.js";
import { showPath } from "../../terminal/show-path.js";
import { type FileOptions, planFiles } from "../plan-files.js";
import { RULES_FILE, readSkill, type StoredSkill } from "../read-skill.js";
import { replaceFiles, withSkillLocks } from "../replace-files.js";
import type { Skill } from "../skill-schema.js";
import { minedRules, orphanedDecisions } from "./apply-curation.js";
import { asCurated, sameRules } from "./curate-skill.js";
import {
  blankCuration,
  CURATION_FILE,
  fromDisk,
  parseCuration,
  type ReadDecisions,
  readCuration,
  readLayers,
} from "./curation-file.js";
import type { SkillPlace } from "./find-skills.js";
import { type MergedVersions, mendMerge } from "./mend-merge.js";
import { type Order, type Placed, placeDecisions, type Reach } from "./place-decisions.js";
import { recordDecisions } from "./record-decisions.js";

export interface CurateOptions extends FileOptions, Omit<Reach, "folder"> {
  /** Mend the conflicts of a merge, with the versions that this finds in git. */
  mend?: MergedVersions;
  /** No config was found, so the user's templates are not known. */
  lacksConfig?: boolean;
}

export interface CuratedSkill extends StoredSkill {
  /** By path in the skill's folder. */
  written: string[];
}

export interface CurationResult {
  decisions: Placed[];
  /** Those that the decisions concern, or all of them where there were none. */
  skills: CuratedSkill[];
  /** Every file that was written. */
  files: string[];
  /** The files that had a merge conflict. */
  mended: string[];
  warnings: string[];
}

const FOLDER_HEADING = "# Your decisions for every skill in this folder. A skill's own curation.yaml overrules them.\n";

/** Records the decisions and renders the skills again, all or nothing. It needs no database. */
export function curateSkills(place: SkillPlace, orders: Order[], options: CurateOptions): Promise<CurationResult> {
  return withSkillLocks(place.dirs, async () => {
    const merge = options.mend && (await mendMerge(place, options.mend));
    const texts = new Map(merge?.texts);
    const warnings = [...(merge?.warnings ?? [])];
    const read: ReadDecisions = (file) => texts.get(file) ?? fromDisk(file);
    const stored = place.dirs.map((dir) => ({ dir, skill: merge?.skills.get(dir) ?? readSkill(dir) }));

    const blankFor = (file: string) => (place.dirs.includes(dirname(file)) ? blankCuration() : FOLDER_HEADING);
    const decisions = orders.flatMap((order) => {
      const placed = placeDecisions(order, stored, { ...options, folder: place.folder }, read);
      for (const { file, decision } of placed) {
        const text = read(file) ?? blankFor(file);
        if (decision.verb === "reset" && parseCuration(text, file).add.some(({ id }) => id === decision.id)) {
          warnings.push(`${decision.id} was a rule of your own, so resetting it deletes it from ${showPath(file)}.`);
        }
        texts.set(file, recordDecisions(text, file, [decision]).text);
      }
      return placed.filter(({ decision }) => decision.verb !== "yield");
    });

    const plans = stored.flatMap(({ dir, skill: previous }) => {
      const own = resolve(dir, CURATION_FILE);
      const { skill, warnings: orphans } = asCurated({ dir, skill: previous }, read);
      const afterMerge = merge?.skills.has(dir);
      const isConcerned = orders.length === 0 || stored.length === 1 || texts.has(own) || afterMerge;
      if (!isConcerned && sameRules(skill, previous)) return [];
      if (options.lacksConfig) refuseWithoutTemplates(skill);
      const plan = planFiles(dir, skill, previous, { ...options, afterMerge });
      const text = texts.get(own);
      if (text !== undefined) plan.files.set(CURATION_FILE, text);
      warnings.push(
        ...plan.warnings,
        ...orphans.map((line) => (stored.length > 1 ? `${basename(dir)}: ${line}` : line)),
      );
      return { dir, skill, files: plan.files };
    });

    if (place.folder) warnings.push(...orphansIn(resolve(place.folder, CURATION_FILE), stored, read));

    // The decisions go first: every command reads them, so a run that is killed leaves only Markdown to catch up.
    const wider = [...texts].filter(([file]) => !stored.some(({ dir }) => file === resolve(dir, CURATION_FILE)));
    for (const [file, text] of wider) writeAtomically(file, text);
    for (const { dir, files } of plans) replaceFiles(dir, files);
    const skills = plans.map(({ dir, skill, files }) => ({ dir, skill, written: [...files.keys()] }));
    const files = [
      ...wider.map(([file]) => file),
      ...skills.flatMap(({ dir, written }) => written.map((path) => join(dir, path))),
    ];
    const mended = [
      ...(merge?.texts.keys() ?? []),
      ...[...(merge?.skills.keys() ?? [])].map((dir) => join(dir, RULES_FILE)),
    ];
    return { decisions, skills, files, mended, warnings };
  });
}

/** A decision for every skill is about nothing only when no skill has its rule. */
function orphansIn(file: string, skills: StoredSkill[], read: ReadDecisions): string[] {
  const [own] = skills.some(({ skill }) => skill.sample) ? [] : readLayers([file], read).slice(-1);
  if (!own) return [];
  const add = skills.flatMap(({ dir, skill }) => readCuration(dir, skill, read).curation.add);
  const orphans = orphanedDecisions(
    skills.flatMap(({ skill }) => minedRules(skill)),
    { ...own.curation, add },
  );
  return orphans.map((line) => `${showPath(dirname(file))}: ${line}`);
}

function refuseWithoutTemplates({ name, settings }: Skill): void {
  if (!settings?.configKeys.includes("templates")) return;
  throw new InputError(`${name} is rendered with your own templates. Name their config with --config.`);
}
