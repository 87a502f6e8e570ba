import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { InputError, messageOf } from "../errors.js";
import { readText } from "../files/read-text.js";
import { FORMAT_VERSION, type Skill, skillSchema } from "./skill-schema.js";

export const RULES_FILE = "rules.json";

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
  const damaged = (problem: string) =>
    new InputError(`${file}: ${problem.replace(/\s+/g, " ")}. Restore it, or delete it and run precedent mine.`);
  let data: { formatVersion?: unknown } | null;
  try {
    data = JSON.parse(text);
  } catch (error) {
    throw damaged(messageOf(error));
  }
  if (typeof data?.formatVersion === "number" && data.formatVersion > FORMAT_VERSION) {
    throw new InputError(`${file} was written by a newer version of precedent. Upgrade precedent to read it.`);
  }
  const result = skillSchema.safeParse(data, { jitless: true });
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw damaged([issue?.path.join("."), issue?.message].filter(Boolean).join(": "));
}

/** The skills' folders in `out`, by name; `out` itself if it is one; none if it does not exist. */
export function skillFolders(out: string): string[] {
  if (isSkillFolder(out)) return [out];
  if (!existsSync(out)) return [];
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
