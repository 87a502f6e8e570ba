import { configSchema } from "../../config/config-schema.js";
import { ALL } from "../../config/resolve-category.js";
import { SAMPLE_REPOS } from "../../import/sample-files.js";
import { mineSkill } from "../../mining/mine-skill.js";
import type { Skill } from "../../skill/skill-schema.js";
import type { Store } from "../../store/open-store.js";
import { storedHistory } from "../../store/stored-history.js";
import { note } from "../../terminal/output.js";

/** For `--sample` before anything has been mined: made in memory, since a review writes nothing. */
export async function sampleSkills(sample: Store): Promise<Skill[]> {
  note("No skill of the sample is on disk, so one is mined in memory.");
  const request = {
    name: "makebelieve-review-all",
    category: ALL,
    settings: configSchema.parse({}).mining,
    sample: true,
  };
  const { skill } = await mineSkill(storedHistory(sample, SAMPLE_REPOS), request);
  return skill ? [skill] : [];
}
