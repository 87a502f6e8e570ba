import { existsSync } from "node:fs";
import { join } from "node:path";
import { loadConfig } from "../../config/load-config.js";
import { resolveCategory } from "../../config/resolve-category.js";
import { InputError } from "../../errors.js";
import { openSample } from "../../import/open-sample.js";
import { listCurated } from "../../skill/curation/curate-skill.js";
import type { StoredSkill } from "../../skill/read-skill.js";
import type { GlobalOptions } from "./common.js";

export interface SkillOptions extends GlobalOptions {
  skills?: string;
  category?: string[];
  sample?: boolean;
}

/** The skills in `--skills`, or else in the config's `out`. The sample's are mined on the spot when none is there. */
export async function openSkills({ skills: dir, category, sample, ...options }: SkillOptions): Promise<StoredSkill[]> {
  if (dir !== undefined && !existsSync(dir)) {
    throw new InputError(`There is no folder at ${dir}. Check the path, or run precedent mine.`);
  }
  const config = loadConfig(options.config);
  const wanted = category?.map((name) => resolveCategory(name, config.categories).name);
  const skills = listCurated(dir ?? config.out, { sample }).filter(
    ({ skill }) => wanted?.includes(skill.category) ?? true,
  );
  if (skills.length > 0 || !sample || dir !== undefined) return skills;
  const { sampleSkills } = await import("../../query/sample-skills.js");
  const categories = (wanted ?? ["diffusion"]).map((name) => resolveCategory(name, config.categories));
  return (await sampleSkills(await openSample(), categories)).map((skill) => {
    const unsaved = `To accept or reject these rules, first write the skill: precedent mine --sample --category ${skill.category}`;
    return { dir: join(config.out, skill.name), skill: { ...skill, warnings: [...skill.warnings, unsaved] } };
  });
}
