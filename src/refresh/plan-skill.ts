import { InputError } from "../errors.js";
import { applyCuration, minedRules, orphanedDecisions } from "../skill/curation/apply-curation.js";
import { CURATION_FILE, curationAfter } from "../skill/curation/curation-file.js";
import type { Curation } from "../skill/curation/curation-schema.js";
import type { Decision } from "../skill/curation/record-decisions.js";
import { allSources } from "../skill/describe-rule.js";
import { type FileOptions, type FilePlan, missingFiles, noticeHandEdits, planFiles } from "../skill/plan-files.js";
import { isSkillFolder, readSkill } from "../skill/read-skill.js";
import { type Skill, skillSchema } from "../skill/skill-schema.js";
import { anyChange, type Changes, compareSkills } from "./compare-skills.js";
import { type Draft, type Evolution, evolveSkill } from "./evolve-skill.js";

export interface PlanOptions extends FileOptions, Omit<Evolution, "previous" | "curation"> {
  /** To be recorded in curation.yaml with the same write. */
  decisions?: Decision[];
  /** Plan nothing when only counts have moved. */
  onlyIfItMatters?: boolean;
}

export interface SkillPlan extends FilePlan {
  status: "created" | "updated" | "unchanged";
  /** What the folder holds once the files are written. */
  skill: Skill;
  changes: Changes;
}

/** Reads the skill's folder and writes nothing. */
export function planSkill(dir: string, draft: Draft, options: PlanOptions): SkillPlan {
  const previous = isSkillFolder(dir) ? readSkill(dir) : undefined;
  if (previous && !options.force) refuseStranger(dir, previous, draft.skill);
  const { curation, text } = curationAfter(dir, options.decisions ?? []);
  const skill = evolveSkill(draft, { ...options, previous, curation });
  const changes = compareSkills(previous, skill);
  const orphans = orphanedDecisions(minedRules(skill), curation).map((line) => `${skill.name}: ${line}`);

  const mayRest = options.onlyIfItMatters && !options.force && !anyChange(changes) && missingFiles(dir).length === 0;
  if (previous && mayRest && followsTheUser(previous, skill, curation)) {
    const warnings = [...noticeHandEdits(dir, previous), ...orphans];
    return { status: "unchanged", skill: previous, changes, files: new Map(), warnings };
  }

  const { files, warnings } = planFiles(dir, skill, previous, options);
  if (text !== undefined) files.set(CURATION_FILE, text);
  const status = !previous ? "created" : files.size > 0 ? "updated" : "unchanged";
  return { status, skill, changes, files, warnings: [...warnings, ...orphans] };
}

/** The previous skill already has today's name, settings, category and curation.yaml. */
function followsTheUser(previous: Skill, next: Skill, curation: Curation): boolean {
  const { name, settings, routing } = next;
  const wanted = applyCuration({ ...previous, name, settings, routing }, minedRules(previous), curation);
  return JSON.stringify(skillSchema.parse(wanted)) === JSON.stringify(skillSchema.parse(previous));
}

/** Two owners can have repositories of one name, and the sample must never replace real work. */
function refuseStranger(dir: string, previous: Skill, next: Skill): void {
  const reposOf = (skill: Skill) => allSources(skill).map(({ repo }) => repo.toLowerCase());
  // A repository that was renamed or transferred keeps its comments.
  const marksOf = (skill: Skill) => [
    ...reposOf(skill),
    ...minedRules(skill).flatMap(({ evidence }) =>
      evidence.map(({ commentId, createdAt }) => `${commentId} ${createdAt}`),
    ),
  ];
  const [before, now] = [marksOf(previous), new Set(marksOf(next))];
  if (previous.sample === next.sample && (before.length === 0 || before.some((mark) => now.has(mark)))) return;
  const owner = reposOf(previous).join(" and ");
  throw new InputError(`${dir} holds the skill of ${owner}. Choose another --out, or replace it with --force.`);
}
