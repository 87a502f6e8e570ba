import { miningSettings } from "../config/mining-settings.js";
import type { Category } from "../config/resolve-category.js";
import { SAMPLE_REPOS } from "../import/sample-files.js";
import { mineSkill } from "../mining/mine-skill.js";
import { nameSkill } from "../skill/name-skill.js";
import type { Skill } from "../skill/skill-schema.js";
import type { Store } from "../store/open-store.js";
import { storedHistory } from "../store/stored-history.js";

/** Mines the sample in memory, so that `--sample` works in an empty folder. */
export async function sampleSkills(sample: Store, categories: Category[]): Promise<Skill[]> {
  const history = storedHistory(sample, SAMPLE_REPOS);
  const skills: Skill[] = [];
  for (const category of categories) {
    const name = nameSkill(SAMPLE_REPOS, category.name);
    const { skill } = await mineSkill(history, { name, category, settings: miningSettings.parse({}), sample: true });
    if (skill) skills.push(skill);
  }
  return skills;
}
