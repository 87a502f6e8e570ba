import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { InputError, messageOf } from "../errors.js";
import { readText } from "../files/read-text.js";
import { showPath } from "../terminal/show-path.js";
import { FORMAT_VERSION, type Skill, skillSchema } from "./skill-schema.js";

export const RULES_FILE = "rules.json";

/** The schema gathers every fault before it reports one, and millions of those fill the memory. */
const MAX_RULES = 10_000;

export interface StoredSkill {
  dir: string;
  skill: Skill;
}

export function isSkillFolder(dir: string): boolean {
  return existsSync(join(dir, RULES_FILE));
}

export function readSkill(dir: string): Skill {
  if (!isSkillFolder(dir)) {
    throw new InputError(`There is no ${RULES_FILE} in ${dir}. Name a skill's folder, or run precedent mine.`);
  }
  const file = join(dir, RULES_FILE);
  return parseSkill(readText(file), file);
}

/** A rules.json whose text does not come from the disk, such as a base commit's version of `file`. */
export function parseSkill(text: string, file: string): Skill {
  return checkSkill(parseSkillJson(text, file), file);
}

export function parseSkillJson(text: string, file: string): object {
  let data: { formatVersion?: unknown; rules?: unknown; setAside?: unknown } | null;
  try {
    data = JSON.parse(text);
  } catch (error) {
    throw damaged(file, messageOf(error));
  }
  if (typeof data?.formatVersion === "number" && data.formatVersion > FORMAT_VERSION) {
    throw new InputError(`${file} was written by a newer version of precedent. Upgrade precedent to read it.`);
  }
  if ([data?.rules, data?.setAside].some((list) => Array.isArray(list) && list.length > MAX_RULES)) {
    throw damaged(file, "it is over the limit of 10,000 rules");
  }
  return data ?? {};
}

export function checkSkill(data: object, file: string): Skill {
  const result = skillSchema.safeParse(data);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw damaged(file, [issue?.path.join("."), issue?.message].filter(Boolean).join(": "));
}

function damaged(file: string, problem: string): InputError {
  return new InputError(`${file}: ${problem.replace(/\s+/g, " ")}. Restore it, or delete it and run precedent mine.`);
}

/** The skills' folders in `out`, by name; `out` itself if it is one; none if it does not exist. */
export function skillFolders(out: string): string[] {
  if (isSkillFolder(out)) return [out];
  if (!statSync(out, { throwIfNoEntry: false })?.isDirectory()) return [];
  return readdirSync(out)
    .sort()
    .map((name) => join(out, name))
    .filter(isSkillFolder);
}

/** The user's skills or, with `sample`, those mined from the sample. The two never mix. */
export function listSkills(out: string, { sample = false }: { sample?: boolean } = {}): StoredSkill[] {
  return skillFolders(out)
    .map((dir) => ({ dir, skill: readSkill(dir) }))
    .filter(({ skill }) => skill.sample === sample);
}

/** Why `listSkills` found none of the user's skills in `out`. `nextStep` is the advice where it holds no sample either. */
export function noSkillIn(out: string, nextStep: string): InputError {
  return new InputError(
    listSkills(out, { sample: true }).length > 0
      ? `${showPath(out)} holds only the sample's skill. Add --sample to use it, or run precedent mine.`
      : `There is no skill in ${showPath(out)}. ${nextStep}.`,
  );
}
