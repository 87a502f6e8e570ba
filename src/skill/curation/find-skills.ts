import { basename, dirname, join, resolve } from "node:path";
import type { Config } from "../../config/config-schema.js";
import { resolveCategory } from "../../config/resolve-category.js";
import { InputError } from "../../errors.js";
import { showPath } from "../../terminal/show-path.js";
import {
  isSkillFolder,
  noSkillIn,
  readSkill,
  refuseHalfSkills,
  type StoredSkill,
  skillFolders,
} from "../read-skill.js";
import { readSkillHead } from "../skim-skill.js";
import { findRule, holdsRule, listRules, nearIds } from "./find-rule.js";

export interface SkillChoice {
  skill?: string;
  sample?: boolean;
  /** Each of these widens the choice from one skill to its folder. */
  everywhere?: boolean;
  shared?: boolean;
}

/** Some skills, and the folder whose curation.yaml covers them all unless the user named just these. */
export interface SkillPlace {
  dirs: string[];
  folder?: string;
}

/** `--skill` is a skill's folder, a folder of skills, or the name or category of a skill in the output folder. */
export function findPlace(choice: SkillChoice, config: Config): SkillPlace {
  const place = findNamed(choice, config);
  const [dir] = place.folder === undefined && (choice.everywhere || choice.shared) ? place.dirs : [];
  return dir ? findNamed({ ...choice, skill: dirname(dir) }, config) : place;
}

function findNamed({ skill: named, sample }: SkillChoice, config: Config): SkillPlace {
  const places = named === undefined ? [] : [resolve(named), join(config.out, named)];
  const dir = places.find(isSkillFolder);
  if (dir) return { dirs: [dir] };
  const folder = named === undefined ? config.out : places.find((place) => skillFolders(place).length > 0);
  for (const place of folder ? [folder] : places) refuseHalfSkills(place);
  const all = skillFolders(folder ?? config.out)
    .map((each) => ({ dir: each, head: readSkillHead(each) }))
    .filter(({ head }) => head.sample === Boolean(sample));
  if (named === undefined || folder) return { dirs: all.map((each) => each.dir), folder };

  const category = resolveCategory(named, config.categories).name;
  const found = all.filter(({ head }) => head.category === category);
  if (found.length > 0) return { dirs: found.map((each) => each.dir) };
  const others = all.length > 0 ? `, or one of: ${namesOf(all)}` : "";
  throw new InputError(`There is no skill at ${named}. Give --skill a folder that holds rules.json${others}.`);
}

export function refuseEmpty({ dirs, folder = "." }: SkillPlace, { sample }: SkillChoice): void {
  if (dirs.length > 0) return;
  if (!sample) throw noSkillIn(folder, "Name one with --skill, or run precedent mine");
  throw new InputError(
    `There is no skill of the sample in ${showPath(folder)}. Run precedent mine --sample, or leave out --sample.`,
  );
}

export function findSkills(choice: SkillChoice, config: Config): StoredSkill[] {
  const place = findPlace(choice, config);
  refuseEmpty(place, choice);
  return place.dirs.map((dir) => ({ dir, skill: readSkill(dir) }));
}

/** Of several skills, the one in which the rule has the most pulls. */
export function findSkill(choice: SkillChoice, config: Config, id: string): StoredSkill {
  const all = findSkills(choice, config);
  const pullsIn = ({ skill }: StoredSkill) => findRule(skill, id).rule.pullCount;
  const [best] = all.filter(({ skill }) => holdsRule(skill, id)).sort((a, b) => pullsIn(b) - pullsIn(a));
  return best ?? nearestTo(id, all);
}

/** Where no skill has the rule, the one that can best say what was meant. */
export function nearestTo<T extends StoredSkill>(id: string, skills: T[]): T {
  return skills.find(({ skill }) => nearIds(listRules(skill), id.trim().toLowerCase()).length > 0) ?? (skills[0] as T);
}

function namesOf(skills: { dir: string }[]): string {
  return skills.map(({ dir }) => basename(dir)).join(", ");
}
