import { join } from "node:path";
import { mergedVersions } from "../../src/change/target/merged-versions.js";
import { parseConfig } from "../../src/config/load-config.js";
import { writeSkill } from "../../src/mining/evolve/plan-skill.js";
import { describeCheck } from "../../src/review/describe-check.js";
import { findPlace } from "../../src/skill/curation/find-skills.js";
import { curateSkills } from "../../src/skill/curation/write-decisions.js";
import { exportSkills } from "../../src/skill/export/export-skills.js";
import { listSkills, readSkill } from "../../src/skill/read-skill.js";
import { folder } from "./run.js";
import { draft } from "./skill.js";

/** A project with a skill for each key of `skills`, and what `rules` and `export` do there, in this process. */
export async function project(skills, { files, ...fields } = {}) {
  const cwd = folder(files);
  const config = parseConfig("", join(cwd, "precedent.config.yaml"));
  const dirOf = (category) => join(config.out, `widgets-review-${category}`);
  const mine = (category, rules) =>
    writeSkill(dirOf(category), draft(rules, { name: `widgets-review-${category}`, category, ...fields }), {});
  for (const [category, rules] of Object.entries(skills)) await mine(category, rules);
  const decide = async (orders, options = {}) =>
    curateSkills(findPlace(options, config), [orders].flat(), {
      ...options,
      describeCheck: (id, some) => describeCheck(id, some, config),
    });
  return {
    cwd,
    out: config.out,
    dirOf,
    mine,
    decide,
    apply: () => decide([], { mend: mergedVersions }),
    skillOf: (category) => readSkill(dirOf(category)),
    idsOf: (category) => readSkill(dirOf(category)).rules.map(({ id }) => id),
    exportTo: (to, options) =>
      exportSkills(listSkills(config.out), { ...config, export: { ...config.export, to } }, options),
  };
}
