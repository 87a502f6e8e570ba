import { basename } from "node:path";
import { asExpected, messageOf } from "../../errors.js";
import { AnswersPending } from "../../llm/failures.js";
import { note, warn } from "../../terminal/output.js";
import { noChanges } from "./compare-skills.js";
import type { Recipe } from "./draft-skill.js";
import type { SkillDraft } from "./evolve-skill.js";
import type { Job } from "./list-jobs.js";
import { type PlanOptions, planSkill, writeSkill } from "./plan-skill.js";
import type { SkillReport } from "./report-changes.js";

/** Never throws: a failure is reported, and is the result. With `check`, nothing is written. */
export async function refreshJob(
  job: Job,
  drafter: (recipe: Recipe) => Promise<SkillDraft>,
  planning: PlanOptions,
  options: { check?: boolean },
): Promise<SkillReport> {
  const { dir } = job;
  const name = basename(dir);
  try {
    if ("error" in job) throw job.error;
    const draft = await drafter(job.recipe);
    const { status, changes, warnings } = options.check
      ? planSkill(dir, draft, planning)
      : await writeSkill(dir, draft, planning);
    if (status !== "unchanged") warnings.push(...draft.skill.warnings.map((warning) => `${name}: ${warning}`));
    if (job.recipe.lacksModel) warnings.push(`${name} was not mined again. ${job.recipe.lacksModel}`);
    for (const warning of warnings) warn(warning);
    return { name, dir, status, ...changes, warnings };
  } catch (error) {
    const tasks = error instanceof AnswersPending ? error.tasks : undefined;
    return { name, dir, status: "failed", error: reportFailure(name, error), tasks, ...noChanges(), warnings: [] };
  }
}

/** Even a bug of ours in one skill leaves the others to be refreshed. */
export function reportFailure(subject: string, error: unknown): string {
  const expected = asExpected(error);
  const message = expected?.message ?? `${messageOf(error)}. This is a bug in precedent; please report it.`;
  note(`${expected?.label ?? "error"}: ${subject}: ${message}`);
  if (!expected) console.error(error);
  return message;
}
