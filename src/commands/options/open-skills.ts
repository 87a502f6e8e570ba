import { existsSync } from "node:fs";
import { loadConfig } from "../../config/load-config.js";
import { InputError } from "../../errors.js";
import { listSkills, type StoredSkill } from "../../skill/read-skill.js";
import type { GlobalOptions } from "./common.js";

export interface SkillOptions extends GlobalOptions {
  skills?: string;
  sample?: boolean;
}

/** The skills in `--skills`, or else in the config's `out`. */
export async function openSkills({ skills, config, sample }: SkillOptions): Promise<StoredSkill[]> {
  if (skills !== undefined && !existsSync(skills)) {
    throw new InputError(`There is no folder at ${skills}. Check the path, or run precedent mine.`);
  }
  return listSkills(skills ?? loadConfig(config).out, { sample });
}
