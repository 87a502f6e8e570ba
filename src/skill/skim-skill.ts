import { parseYaml } from "../files/read-yaml.js";
import { applyCuration, minedRules } from "./curation/apply-curation.js";
import { curationSchema } from "./curation/curation-schema.js";
import { checkSkill, parseSkillJson } from "./read-skill.js";
import type { Skill } from "./skill-schema.js";

/** All of a skill but its rules, which are checked only when they are opened. */
export interface SkimmedSkill extends Omit<Skill, "rules" | "setAside"> {
  /** The whole skill, as this curation.yaml makes it. */
  open(curation?: { text: string; file: string }): Skill;
}

/** Reads enough of a rules.json to tell whether the skill applies. */
export function skimSkill(text: string, file: string): SkimmedSkill {
  const data = parseSkillJson(text, file);
  const { rules: _rules, setAside: _setAside, ...head } = checkSkill({ ...data, rules: [], setAside: [] }, file);
  return {
    ...head,
    open(curation) {
      const skill = checkSkill(data, file);
      if (!curation) return skill;
      const { value } = parseYaml(curation.text, curation.file, curationSchema);
      return applyCuration(skill, minedRules(skill), value);
    },
  };
}
