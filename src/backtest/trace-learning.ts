import { mineSkill } from "../mining/mine-skill.js";
import { categoryTest } from "../mining/select-pulls.js";
import type { MineRequest } from "../mining/types.js";
import type { Skill } from "../skill/skill-schema.js";
import type { History } from "../store/stored-history.js";
import { plural } from "../terminal/output.js";
import type { CurvePoint, LearningCurve } from "./backtest-schema.js";
import { judgePulls, type ReviewedPull } from "./judge-pulls.js";
import { shareOfComments } from "./measure-coverage.js";
import { reviewedPulls } from "./mine-past.js";
import { byMerge } from "./split-history.js";

/** Each point has half the history of the next. */
const MAX_POINTS = 6;
const MIN_PULLS = 10;
const TOP = 5;

/** History is enough once it gives this share of the coverage that all of it gives. */
const ENOUGH = 0.9;

/**
 * Mines ever more of the past, newest first and with no model, and tests each skill on the same later pulls.
 * `whole` is the skill of all the past, where that was mined with no model too.
 */
export async function traceLearning(
  past: History,
  request: MineRequest,
  whole: Skill | undefined,
  later: ReviewedPull[],
  conclusive: boolean,
): Promise<LearningCurve> {
  const earlier = past.pulls.filter(categoryTest(past, request.category)).sort(byMerge);
  const sizes = Array.from({ length: MAX_POINTS }, (_, halvings) => Math.ceil(earlier.length / 2 ** halvings))
    .filter((size, halvings) => halvings === 0 || size >= MIN_PULLS)
    .reverse();
  const points: CurvePoint[] = [];
  for (const size of sizes) {
    const since = size < earlier.length ? (earlier.at(-size)?.mergedAt ?? undefined) : undefined;
    const skill = (!since && whole) || (await mineSkill(past, { ...request, since })).skill;
    const pulls = reviewedPulls(skill);
    if (!skill || pulls === points.at(-1)?.pulls) continue;
    const { rules } = skill;
    const judged = judgePulls(rules, later);
    points.push({
      pulls,
      rules: rules.length,
      coverage: shareOfComments(judged, (raised) => raised.length > 0),
      anticipated: shareOfComments(judged, (raised, { ranked }) =>
        ranked.slice(0, TOP).some((id) => raised.includes(id)),
      ),
    });
  }
  return { points, advice: conclusive ? adviceOn(points) : "There is too little history to say how much is enough." };
}

function adviceOn(points: CurvePoint[]): string {
  const all = points.at(-1);
  const enough = points.find(({ coverage }) => coverage.value >= ENOUGH * (all?.coverage.value ?? 0));
  if (!all || !enough || enough === all)
    return "Coverage was still rising at the last point: more history should help.";
  return `About ${plural(enough.pulls, "reviewed pull")} are enough: they give at least ${100 * ENOUGH}% of the coverage that all ${all.pulls.toLocaleString("en-US")} give.`;
}
