import { InputError } from "../../errors.js";
import { applyCuration, minedRules, orphanedDecisions } from "../../skill/curation/apply-curation.js";
import { sameRules } from "../../skill/curation/curate-skill.js";
import { CURATION_FILE, curationAfter } from "../../skill/curation/curation-file.js";
import type { Curation } from "../../skill/curation/curation-schema.js";
import type { Decision } from "../../skill/curation/record-decisions.js";
import { allSources } from "../../skill/describe-rule.js";
import {
  type FileOptions,
  type FilePlan,
  missingFiles,
  noticeHandEdits,
  planFiles,
  templatesChanged,
} from "../../skill/plan-files.js";
import { isSkillFolder, readSkill } from "../../skill/read-skill.js";
import { replaceFiles, withSkillLock } from "../../skill/replace-files.js";
import { type Skill, skillSchema } from "../../skill/skill-schema.js";
import { anyChange, type Changes, compareSkills } from "./compare-skills.js";
import { type Evolution, evolveSkill, type SkillDraft } from "./evolve-skill.js";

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
export function planSkill(dir: string, draft: SkillDraft, options: PlanOptions): SkillPlan {
  const previous = isSkillFolder(dir) ? readSkill(dir) : undefined;
  if (previous && !options.force) refuseStranger(dir, previous, draft.skill);
  const { curation, own, text } = curationAfter(dir, options.decisions ?? [], draft.skill);
  const skill = evolveSkill(draft, { ...options, previous, curation });
  const changes = compareSkills(previous, skill);
  const orphans = orphanedDecisions(minedRules(skill), own).map((line) => `${skill.name}: ${line}`);

  const mayRest = options.onlyIfItMatters && !options.force && !anyChange(changes) && missingFiles(dir).length === 0;
  if (previous && mayRest && followsTheUser(previous, skill, curation, options.templates)) {
    const warnings = [...noticeHandEdits(dir, previous), ...orphans];
    return { status: "unchanged", skill: previous, changes, files: new Map(), warnings };
  }

  const { files, warnings } = planFiles(dir, skill, previous, options);
  if (text !== undefined) files.set(CURATION_FILE, text);
  const outcome = files.size > 0 ? "updated" : "unchanged";
  const all = [...warnings, ...noticeLostModel(previous, skill), ...orphans];
  return { status: previous ? outcome : "created", skill, changes, files, warnings: all };
}

/** `mine` uses a model only when told to, so a teammate's plain run replaces what one found. */
function noticeLostModel(previous: Skill | undefined, next: Skill): string[] {
  const backend = previous?.settings?.llm?.backend;
  if (!backend || next.settings?.llm) return [];
  return [
    `${next.name} was mined with a model, and rules mined without one now replace that model's. To have them back, ` +
      `restore the folder with git or mine again with --llm ${backend}. precedent refresh keeps a skill's model.`,
  ];
}

/** The previous skill already has today's name, settings, category, curation.yaml and templates. */
function followsTheUser(previous: Skill, next: Skill, curation: Curation, templates?: string): boolean {
  const madeWith = ({ name, settings, routing }: Skill) =>
    JSON.stringify(skillSchema.parse({ ...previous, name, settings, routing, rules: [], setAside: [] }));
  const curated = applyCuration(previous, minedRules(previous), curation);
  if (madeWith(previous) !== madeWith(next) || !sameRules(curated, previous)) return false;
  return templates === undefined || !templatesChanged(previous, templates);
}

/** Two owners can have repositories of one name, and the sample must never replace real work. */
function refuseStranger(dir: string, previous: Skill, next: Skill): void {
  if (previous.sample === next.sample && sharesHistory(previous, next)) return;
  const owner = reposOf(previous).join(" and ");
  throw new InputError(`${dir} holds the skill of ${owner}. Choose another --out, or replace it with --force.`);
}

function sharesHistory(previous: Skill, next: Skill): boolean {
  if (reposOf(previous).some((repo) => reposOf(next).includes(repo))) return true;
  // A repository that was renamed or transferred keeps its comments.
  const commentsOf = (skill: Skill) =>
    minedRules(skill).flatMap(({ evidence }) =>
      evidence.map(({ commentId, createdAt }) => `${commentId} ${createdAt}`),
    );
  const [before, now] = [commentsOf(previous), new Set(commentsOf(next))];
  return before.length + reposOf(previous).length === 0 || before.some((comment) => now.has(comment));
}

function reposOf(skill: Skill): string[] {
  return allSources(skill).map(({ repo }) => repo.toLowerCase());
}

/** Plans under the lock, so that a run which overlaps another builds on what that one wrote. */
export function writeSkill(dir: string, draft: SkillDraft, options: PlanOptions): Promise<SkillPlan> {
  return withSkillLock(dir, () => {
    const plan = planSkill(dir, draft, options);
    replaceFiles(dir, plan.files);
    return plan;
  });
}
