import { mineSkill } from "../mining/mine-skill.js";
import type { MineRequest } from "../mining/types.js";
import { knowPeople } from "../skill/know-people.js";
import { scrubSkill } from "../skill/scrub-skill.js";
import type { Skill } from "../skill/skill-schema.js";
import type { History } from "../store/stored-history.js";

/** The skill as `mine` would have written it, before curation, which is of today. Nothing is saved. */
export async function minePast(past: History, request: MineRequest): Promise<Skill | undefined> {
  const { skill } = await mineSkill(past, request);
  return skill && scrubSkill(skill, knowPeople(loginsIn(past), past.pulls));
}

export function reviewedPulls(skill: Skill | undefined): number {
  return skill?.sources.reduce((sum, { pulls }) => sum + pulls, 0) ?? 0;
}

/** A login that appears only later would change which words of a quote are taken for names. */
function loginsIn(past: History): string[] {
  const logins = new Set<string>();
  for (const { author, comments } of past.withComments(past.pulls)) {
    for (const login of [author, ...comments.filter(({ isBot }) => !isBot).map((comment) => comment.author)]) {
      if (login) logins.add(login.toLowerCase());
    }
  }
  return [...logins];
}
