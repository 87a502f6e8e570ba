import { join } from "node:path";
import type { Config } from "../config/config-schema.js";
import { miningSettings } from "../config/mining-settings.js";
import { resolveCategory } from "../config/resolve-category.js";
import { openSample } from "../import/open-sample.js";
import { SAMPLE_REPOS } from "../import/sample-files.js";
import { mineSkill } from "../mining/mine-skill.js";
import { nameSkill } from "../skill/name-skill.js";
import type { StoredSkill } from "../skill/read-skill.js";
import { storedHistory } from "../store/stored-history.js";

/** Mines the sample in memory, so that `--sample` works in an empty folder. */
export async function sampleSkills(categories: string[], config: Config): Promise<StoredSkill[]> {
  const history = storedHistory(await openSample(), SAMPLE_REPOS);
  const skills: StoredSkill[] = [];
  for (const category of categories.map((name) => resolveCategory(name, config.categories))) {
    const name = nameSkill(SAMPLE_REPOS, category.name);
    const { skill } = await mineSkill(history, { name, category, settings: miningSettings.parse({}), sample: true });
    const unsaved = `To accept or reject these rules, first write the skill: precedent mine --sample --category ${category.name}`;
    if (skill)
      skills.push({ dir: join(config.out, name), skill: { ...skill, warnings: [...skill.warnings, unsaved] } });
  }
  return skills;
}
