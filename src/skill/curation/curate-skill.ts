import { basename } from "node:path";
import { isSkillName } from "../name-skill.js";
import { type FileOptions, planFiles } from "../plan-files.js";
import { readSkill } from "../read-skill.js";
import { replaceFiles, withSkillLock } from "../replace-files.js";
import type { Skill } from "../skill-schema.js";
import { applyCuration, minedRules, orphanedDecisions } from "./apply-curation.js";
import { CURATION_FILE, curationAfter } from "./curation-file.js";
import type { Decision } from "./record-decisions.js";

export interface Curated {
  skill: Skill;
  warnings: string[];
}

/** The skill as today's curation.yaml makes it, which may have been edited since the skill was rendered. */
export function readCurated(dir: string, decisions: Decision[] = []): Curated & { stored: Skill; text?: string } {
  const stored = readSkill(dir);
  const { curation, text } = curationAfter(dir, decisions);
  const mined = minedRules(stored);
  // A skill is named after its folder, so it follows a rename wherever that is valid.
  const name = isSkillName(basename(dir)) ? basename(dir) : stored.name;
  const skill = applyCuration({ ...stored, name }, mined, curation);
  return { stored, skill, text, warnings: orphanedDecisions(mined, curation) };
}

/** Records the decisions and renders the skill again, all or nothing. It needs no database. */
export function curateSkill(
  dir: string,
  decide: (skill: Skill) => Decision[],
  options: FileOptions,
): Promise<Curated & { decisions: Decision[]; written: string[] }> {
  return withSkillLock(dir, () => {
    const decisions = decide(readCurated(dir).skill);
    const { stored, skill, text, warnings } = readCurated(dir, decisions);
    const plan = planFiles(dir, skill, stored, options);
    if (text !== undefined) plan.files.set(CURATION_FILE, text);
    replaceFiles(dir, plan.files);
    return { skill, decisions, written: [...plan.files.keys()], warnings: [...plan.warnings, ...warnings] };
  });
}
