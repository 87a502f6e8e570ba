import { basename, join, resolve } from "node:path";
import type { Config } from "../../config/config-schema.js";
import { resolveCategory } from "../../config/resolve-category.js";
import { InputError } from "../../errors.js";
import { showPath } from "../../terminal/show-path.js";
import { isSkillFolder, listSkills, noSkillIn, readSkill, type StoredSkill, skillFolders } from "../read-skill.js";
import type { Rule, SetAside, Skill } from "../skill-schema.js";

export interface ListedRule {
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
export function listRules({ rules, setAside = [] }: Skill): ListedRule[] {
  return [
    ...rules.map((rule, index): ListedRule => ({ rule, status: "active", rank: index + 1 })),
    ...setAside.flatMap(({ rule, status, reason }) => (status === "replaced" ? [] : [{ rule, status, reason }])),
  ];
}

export function findRule(skill: Skill, typed: string): ListedRule {
  const id = typed.trim().toLowerCase();
  const entries = listRules(skill);
  const found = entries.find(({ rule }) => rule.id.toLowerCase() === id);
  if (found) return found;
  const ranked = entries.find(({ rank }) => String(rank) === id);
  const near = ranked
    ? [ranked.rule.id]
    : entries.map(({ rule }) => rule.id).filter((other) => id && (other.includes(id) || id.includes(other)));
  const nextStep =
    near.length > 0 ? `Did you mean ${near.slice(0, 3).join(" or ")}?` : "See precedent rules list --all.";
  throw new InputError(`${skill.name} has no rule "${typed}". ${nextStep}`);
}

/** `--skill` is a skill's folder, a folder of skills, or the name or category of a skill in the output folder. */
export function findSkills({ skill: named, sample }: SkillChoice, config: Config): StoredSkill[] {
  const places = named === undefined ? [] : [resolve(named), join(config.out, named)];
  const dir = places.find(isSkillFolder);
  if (dir) return [{ dir, skill: readSkill(dir) }];
  const parent = places.find((place) => skillFolders(place).length > 0);
  const all = listSkills(parent ?? config.out, { sample });
  if (parent || named === undefined) {
    if (all.length > 0) return all;
    if (sample) {
      throw new InputError(
        `There is no skill of the sample in ${showPath(parent ?? config.out)}. Run precedent mine --sample, or leave out --sample.`,
      );
    }
    throw noSkillIn(parent ?? config.out, "Name one with --skill, or run precedent mine");
  }

  const category = resolveCategory(named, config.categories).name;
  const found = all.filter(({ skill }) => skill.category === category);
  if (found.length > 0) return found;
  const others = all.length > 0 ? `, or one of: ${namesOf(all)}` : "";
  throw new InputError(`There is no skill at ${named}. Give --skill a folder that holds rules.json${others}.`);
}

/** Of several skills, the one that has the rule. */
export function findSkill(choice: SkillChoice, config: Config, id?: string): StoredSkill {
  const all = findSkills(choice, config);
  const holding = all.filter(({ skill }) => listRules(skill).some(({ rule }) => rule.id === id?.toLowerCase()));
  const candidates = holding.length > 0 ? holding : all;
  if (candidates[0] && candidates.length === 1) return candidates[0];
  const reason = holding.length > 0 ? `${holding.length} skills have ${id}` : `There are ${all.length} skills`;
  throw new InputError(`${reason}. Name one with --skill: ${namesOf(candidates)}.`);
}

function namesOf(skills: StoredSkill[]): string {
  return skills.map(({ dir }) => basename(dir)).join(", ");
}
