import { replaceFiles, withSkillLock } from "../../skill/replace-files.js";
import type { Draft } from "./evolve-skill.js";
import { type PlanOptions, planSkill, type SkillPlan } from "./plan-skill.js";

/** Plans under the lock, so that a run which overlaps another builds on what that one wrote. */
export function writeSkill(dir: string, draft: Draft, options: PlanOptions): Promise<SkillPlan> {
  return withSkillLock(dir, () => {
    const plan = planSkill(dir, draft, options);
    replaceFiles(dir, plan.files);
    return plan;
  });
}
