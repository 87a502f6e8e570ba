import { changeFromDiff } from "../change/diff/diff-change.js";
import type { Review } from "../review/review.js";
import { reviewChange } from "../review/review-change.js";
import type { Store } from "../store/open-store.js";
import { completeSkill, type GivenSkill } from "./given-skill.js";

export interface ReviewOptions {
  /** Those that the change's paths, title and labels select are applied. */
  skills: GivenSkill[];
  /** With it, similar past feedback is raised as questions. */
  store?: Store;
  title?: string;
  description?: string;
  labels?: string[];
}

/** Reviews a unified diff with no model. The result is what `precedent review --json` prints. */
export async function review(
  diff: string,
  { skills, store, title, description, labels }: ReviewOptions,
): Promise<Review> {
  const change = changeFromDiff(diff, "the diff");
  return reviewChange({
    change: { ...change, title: title ?? change.title, description, labels },
    skills: skills.map(completeSkill),
    store,
  });
}
