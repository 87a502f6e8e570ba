import type { Skill } from "../skill/skill-schema.js";

/** A program may build a skill itself, or parse a rules.json that has no lessons. */
export type GivenSkill = Omit<Skill, "lessons"> & Partial<Pick<Skill, "lessons">>;

export function completeSkill(skill: GivenSkill): Skill {
  return { ...skill, lessons: skill.lessons ?? [] };
}
