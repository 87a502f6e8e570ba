import { existsSync } from "node:fs";
import { basename } from "node:path";
import { isSkillName } from "../name-skill.js";
import { listSkills, type StoredSkill } from "../read-skill.js";
import { type Rule, ruleSchema, type Skill } from "../skill-schema.js";
import { applyCuration, minedRules, orphanedDecisions } from "./apply-curation.js";
import { curationFiles, fromDisk, readCuration } from "./curation-file.js";

export interface Curated {
  skill: Skill;
  warnings: string[];
}

/** The skill as today's decisions make it, which may have been edited since the skill was rendered. */
export function asCurated({ dir, skill: stored }: StoredSkill, read = fromDisk): Curated {
  const { curation, own } = readCuration(dir, stored, read);
  const mined = minedRules(stored);
  // A skill is named after its folder, so it follows a rename wherever that is valid.
  const name = isSkillName(basename(dir)) ? basename(dir) : stored.name;
  return { skill: applyCuration({ ...stored, name }, mined, curation), warnings: orphanedDecisions(mined, own) };
}

/** As `listSkills`, with the decisions applied. The Markdown of a `stale` skill does not show them yet. */
export function listCurated(out: string, options: { sample?: boolean } = {}): (StoredSkill & { stale: boolean })[] {
  return listSkills(out, options).map((stored) => {
    if (!curationFiles(stored.dir, stored.skill).some((file) => existsSync(file))) return { ...stored, stale: false };
    const skill = { ...asCurated(stored).skill, name: stored.skill.name };
    return { dir: stored.dir, skill, stale: !sameRules(skill, stored.skill) };
  });
}

/** Curation cannot change a rule's evidence without changing its count or its score's factors. */
export function sameRules(one: Skill, other: Skill): boolean {
  // The Markdown does not show where a detector runs, and the first release did not confine one to its rule's paths.
  const unscoped = ({ detectors }: Rule) => detectors.map((each) => ({ ...each, paths: [], within: [] }));
  const outline = ({ rules, lessons, setAside = [], silenced }: Skill) => [
    [...rules, ...lessons].map((rule) => ruleSchema.parse({ ...rule, evidence: [], detectors: unscoped(rule) })),
    setAside.map(({ rule, status, reason }) => [rule.id, status, reason]),
    silenced,
  ];
  return JSON.stringify(outline(one)) === JSON.stringify(outline(other));
}
