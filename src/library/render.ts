import { RULES_FILE } from "../skill/read-skill.js";
import { renderSkill } from "../skill/render-skill.js";
import { skillText } from "../skill/skill-text.js";
import { completeSkill, type GivenSkill } from "./given-skill.js";

/** The text of each of a skill's files, by its path in the skill's folder. `templates` is a folder of overrides. */
export function render(given: GivenSkill, { templates }: { templates?: string } = {}): Record<string, string> {
  const skill = completeSkill(given);
  return { ...Object.fromEntries(renderSkill(skill, templates)), [RULES_FILE]: skillText(skill) };
}
