import { RULES_FILE } from "../skill/read-skill.js";
import { renderSkill } from "../skill/render-skill.js";
import type { Skill } from "../skill/skill-schema.js";
import { skillText } from "../skill/skill-text.js";

/** The text of each of a skill's files, by its path in the skill's folder. `templates` is a folder of overrides. */
export function render(skill: Skill, { templates }: { templates?: string } = {}): Record<string, string> {
  return { ...Object.fromEntries(renderSkill(skill, templates)), [RULES_FILE]: skillText(skill) };
}
