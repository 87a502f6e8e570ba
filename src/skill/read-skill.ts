import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { InputError, messageOf } from "../errors.js";
import { isFolder } from "../files/is-folder.js";
import { readText } from "../files/read-text.js";
import { refuseConflict } from "../files/split-conflict.js";
import { showPath } from "../terminal/show-path.js";
import { FORMAT_VERSION, type Skill, skillSchema } from "./skill-schema.js";

export const RULES_FILE = "rules.json";

export const MEND_MERGE = "Run precedent rules apply, which keeps the decisions of both sides";

/** Files that no other kind of skill has, since the folder of skills may be one that agents load others from. */
const OUR_FILES = [["curation.yaml"], ["references/common-issues.md", "references/review-examples.md"]];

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
    if (isHalfSkill(dir)) throw lacksRules(dir);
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
    refuseConflict(text, file, MEND_MERGE);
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
  if (!isFolder(out)) return [];
  return readdirSync(out)
    .sort()
    .map((name) => join(out, name))
    .filter(isSkillFolder);
}

function isHalfSkill(dir: string): boolean {
  const has = (path: string) => existsSync(join(dir, path));
  return has("SKILL.md") && !isSkillFolder(dir) && OUR_FILES.some((paths) => paths.every(has));
}

/** `out`, or the folders in it, with a skill's Markdown and no rules. */
export function halfSkills(out: string): string[] {
  if (isSkillFolder(out) || !isFolder(out)) return [];
  return [
    out,
    ...readdirSync(out)
      .sort()
      .map((name) => join(out, name)),
  ].filter(isHalfSkill);
}

/** Passing over one would turn its rules off in silence. */
export function refuseHalfSkills(out: string): void {
  const [dir] = halfSkills(out);
  if (dir) throw lacksRules(dir);
}

export function lacksRules(dir: string): InputError {
  return new InputError(
    `${showPath(dir)} has no ${RULES_FILE}, perhaps because git ignores it. Where the skill was mined, run precedent rules apply and commit the file; or run precedent mine --force.`,
  );
}

/** The user's skills or, with `sample`, those mined from the sample. The two never mix. */
export function listSkills(out: string, { sample = false }: { sample?: boolean } = {}): StoredSkill[] {
  refuseHalfSkills(out);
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
