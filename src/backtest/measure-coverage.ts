import type { Rule } from "../skill/skill-schema.js";
import type { Coverage, Estimate } from "./backtest-schema.js";
import { estimateRatio } from "./bootstrap.js";
import type { JudgedPull } from "./judge-pulls.js";

/** The figure is bench/quality.mjs's, and docs/benchmarks.md gives its method. */
const JUDGE =
  "precedent's own matcher decides which rule a comment raises. Its precision is about 0.6 on a model-labelled answer " +
  "key of vLLM's quantization reviews, so these figures are estimates.";

export function measureCoverage(rules: Rule[], pulls: JudgedPull[]): Coverage {
  const comments = pulls.flatMap((pull) => pull.comments);
  return {
    feedback: comments.length,
    covered: comments.filter((raised) => raised.length > 0).length,
    share: shareOfComments(pulls, (raised) => raised.length > 0),
    judge: JUDGE,
    rules: rules.map(({ id, title, pullCount }) => ({
      id,
      title,
      earlierPulls: pullCount,
      laterPulls: pulls.filter(({ raised }) => raised.has(id)).length,
      laterComments: comments.filter((raised) => raised.includes(id)).length,
    })),
  };
}

export function shareOfComments(
  pulls: JudgedPull[],
  counts: (raised: string[], pull: JudgedPull) => boolean,
): Estimate {
  return estimateRatio(
    pulls,
    (pull) => pull.comments.filter((raised) => counts(raised, pull)).length,
    (pull) => pull.comments.length,
  );
}
