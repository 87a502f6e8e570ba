import { basename, join, resolve } from "node:path";
import type { Config } from "../../config/config-schema.js";
import { InputError } from "../../errors.js";
import { isSkillFolder, listSkills, readSkill, type StoredSkill } from "../../skill/read-skill.js";
import type { Rule, SetAside, Skill } from "../../skill/skill-schema.js";

export interface Entry {
  rule: Rule;
  status: "active" | Exclude<SetAside["status"], "replaced">;
  /** From 1, for an active rule. */
  rank?: number;
  reason?: string;
}

export interface SkillChoice {
  skill?: string;
  sample?: boolean;
}

/** The rules in use, in rank order, then the others. */
export function entriesOf({ rules, setAside = [] }: Skill): Entry[] {
  return [
    ...rules.map((rule, index): Entry => ({ rule, status: "active", rank: index + 1 })),
    ...setAside.flatMap(({ rule, status, reason }) => (status === "replaced" ? [] : [{ rule, status, reason }])),
  ];
}

export function findRule(skill: Skill, typed: string): Entry {
  const id = typed.trim().toLowerCase();
  const entries = entriesOf(skill);
  const found = entries.find(({ rule }) => rule.id.toLowerCase() === id);
  if (found) return found;
  const near = entries.map(({ rule }) => rule.id).filter((other) => id && (other.includes(id) || id.includes(other)));
  const nextStep =
    near.length > 0 ? `Did you mean ${near.slice(0, 3).join(" or ")}?` : "See precedent rules list --all.";
  throw new InputError(`${skill.name} has no rule "${typed}". ${nextStep}`);
}

/** `--skill` is a skill's folder, or the name or category of one in the output folder. Without it: all of those. */
export function findSkills({ skill: named, sample }: SkillChoice, config: Config): StoredSkill[] {
  const dir = named === undefined ? undefined : [resolve(named), join(config.out, named)].find(isSkillFolder);
  if (dir) return [{ dir, skill: readSkill(dir) }];
  const found = listSkills(config.out, { sample }).filter(
    ({ skill }) => named === undefined || skill.category === named,
  );
  if (found.length > 0) return found;
  throw new InputError(
    named === undefined
      ? `There is no skill in ${config.out}. Name one with --skill, or run precedent mine.`
      : `There is no skill at ${named}. Give --skill a folder that holds rules.json.`,
  );
}

/** Of several skills, the one that has the rule. */
export function findSkill(choice: SkillChoice, config: Config, id?: string): StoredSkill {
  const all = findSkills(choice, config);
  const holding = all.filter(({ skill }) => entriesOf(skill).some(({ rule }) => rule.id === id?.toLowerCase()));
  const [only, ...others] = holding.length > 0 ? holding : all;
  if (only && others.length === 0) return only;
  const names = (holding.length > 0 ? holding : all).map(({ dir }) => basename(dir));
  throw new InputError(`Name the skill with --skill: ${names.join(", ")}.`);
}
