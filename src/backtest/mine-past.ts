import { InputError } from "../errors.js";
import { mineSkill } from "../mining/mine-skill.js";
import type { MineRequest } from "../mining/types.js";
import { minedRules } from "../skill/curation/apply-curation.js";
import { totalPulls } from "../skill/describe-rule.js";
import { knowPeople } from "../skill/know-people.js";
import { scrubSkill } from "../skill/scrub-skill.js";
import type { Skill } from "../skill/skill-schema.js";
import type { History } from "../store/stored-history.js";

/** The skill as `mine` would have written it, before curation, which is of today. Nothing is saved. */
export async function minePast(past: History, request: MineRequest): Promise<Skill | undefined> {
  const { skill } = await mineSkill(past, request);
  return skill && scrubSkill(skill, knowPeople(loginsIn(past), past.pulls));
}

/** A skill that has read the answers would pass any test. */
export function requireEarlier(skill: Skill, split: string): Skill {
  const advice = "Mine it with an --until before the split, or move --split.";
  const ends = skill.sources.map(({ to }) => to);
  if (ends.length === 0 || ends.includes(undefined)) {
    throw new InputError(`${skill.name} does not say when its history ends. ${advice}`);
  }
  const cited = minedRules(skill).flatMap(({ evidence }) => evidence.map(({ createdAt }) => createdAt));
  const later = [...ends, ...cited, skill.settings?.until].find(
    (time) => time && Date.parse(time) >= Date.parse(split),
  );
  if (later)
    throw new InputError(`${skill.name} saw the history until ${later.slice(0, 10)}, past the split. ${advice}`);
  return skill;
}

export function reviewedPulls(skill: Skill | undefined): number {
  return skill ? totalPulls(skill) : 0;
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
