import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { isSkillName } from "../name-skill.js";
import { type FileOptions, planFiles } from "../plan-files.js";
import { listSkills, readSkill, type StoredSkill } from "../read-skill.js";
import { replaceFiles, withSkillLock } from "../replace-files.js";
import { ruleSchema, type Skill } from "../skill-schema.js";
import { applyCuration, minedRules, orphanedDecisions } from "./apply-curation.js";
import { CURATION_FILE, curationAfter } from "./curation-file.js";
import type { Decision } from "./record-decisions.js";

export interface Curated {
  skill: Skill;
  warnings: string[];
}

/** The skill as today's curation.yaml makes it, which may have been edited since the skill was rendered. */
export function asCurated(
  { dir, skill: stored }: StoredSkill,
  decisions: Decision[] = [],
): Curated & { text?: string } {
  const { curation, text } = curationAfter(dir, decisions);
  const mined = minedRules(stored);
  // A skill is named after its folder, so it follows a rename wherever that is valid.
  const name = isSkillName(basename(dir)) ? basename(dir) : stored.name;
  const skill = applyCuration({ ...stored, name }, mined, curation);
  return { skill, text, warnings: orphanedDecisions(mined, curation) };
}

/** As `listSkills`, with each curation.yaml applied. The Markdown of a `stale` skill does not show its decisions yet. */
export function listCurated(out: string, options: { sample?: boolean } = {}): (StoredSkill & { stale: boolean })[] {
  return listSkills(out, options).map((stored) => {
    if (!existsSync(join(stored.dir, CURATION_FILE))) return { ...stored, stale: false };
    const skill = { ...asCurated(stored).skill, name: stored.skill.name };
    return { dir: stored.dir, skill, stale: !sameRules(skill, stored.skill) };
  });
}

/** Curation cannot change a rule's evidence without changing its count or its score. */
export function sameRules(one: Skill, other: Skill): boolean {
  const outline = ({ rules, lessons, setAside = [] }: Skill) => [
    [...rules, ...lessons].map((rule) => ruleSchema.parse({ ...rule, evidence: [] })),
    setAside.map(({ rule, status, reason }) => [rule.id, status, reason]),
  ];
  return JSON.stringify(outline(one)) === JSON.stringify(outline(other));
}

/** Records the decisions and renders the skill again, all or nothing. It needs no database. */
export function curateSkill(
  dir: string,
  decide: (skill: Skill) => Decision[],
  options: FileOptions,
): Promise<Curated & { decisions: Decision[]; written: string[] }> {
  return withSkillLock(dir, () => {
    const stored = { dir, skill: readSkill(dir) };
    const decisions = decide(asCurated(stored).skill);
    const { skill, text, warnings } = asCurated(stored, decisions);
    const plan = planFiles(dir, skill, stored.skill, options);
    if (text !== undefined) plan.files.set(CURATION_FILE, text);
    replaceFiles(dir, plan.files);
    return { skill, decisions, written: [...plan.files.keys()], warnings: [...plan.warnings, ...warnings] };
  });
}
