import { natureOf } from "../skill/describe-rule.js";
import type { Rule } from "../skill/skill-schema.js";
import { unusedId } from "../text/slug.js";
import { countPulls, tallyByPull } from "./count-pulls.js";
import { byNature, MAX_LESSONS, OVERTAKE, reservedAmong } from "./evolve/keep-order.js";
import { FEW_PULLS } from "./gather-feedback.js";
import type { AskIndex } from "./index-asks.js";
import { describePattern } from "./rank/describe-pattern.js";
import { oneForEachPull, type Scoring, scorePattern, severityOf } from "./rank/score-pattern.js";
import { isMaintainer } from "./read-feedback.js";
import type { Ask, Feedback, Pattern } from "./types.js";

/** More than a maintainer will read. */
const MAX_RULES = 60;

/** Whoever has reviewed this many pulls has standing, since GitHub hides private membership. */
const REGULAR_PULLS = 3;

/** Added to both the seen and the expected count, so that a few pulls cannot make a rule look distinctive. */
const LIFT_PRIOR = 2;

/** On how many pulls a pattern must be raised to be a rule, given how many were reviewed. */
export function minPullsFor(reviewed: number): number {
  return reviewed < FEW_PULLS ? 1 : 2;
}

export interface Ranked {
  /** The best `MAX_RULES`, conventions first. */
  rules: Rule[];
  /** Those that the last of the best does not clearly outscore. */
  runnersUp: Rule[];
  /** Best first, with some to spare for those whose place is gone. */
  lessons: Rule[];
}

/** Patterns become rules and lessons. `elsewhere` is a sample of asks from outside the category. */
export function rankRules(patterns: Pattern[], index: AskIndex, elsewhere: Ask[]): Ranked {
  const scoring = scoringOf(index.asks);
  const liftOf = liftMeasure(index.asks, elsewhere);
  const minPulls = minPullsFor(countPulls(index.asks));
  const namedIn = new Map(tallyByPull(index.asks, index.symbolsOf));
  const ids = new Set<string>();

  const isTakenUp = (feedback: Feedback) => feedback.outcome === "accepted" && scoring.hasStanding(feedback);

  const scored = patterns
    .map((pattern) => {
      const feedback = [...new Set(pattern.asks.map((ask) => ask.feedback))];
      return { pattern, feedback, counted: oneForEachPull(feedback, scoring) };
    })
    .filter(({ pattern, counted }) =>
      pattern.nature === "lesson" ? counted.some(isTakenUp) : counted.length >= minPulls,
    )
    .map((candidate) => {
      const lift = liftOf(candidate.pattern);
      const scoreFactors = scorePattern(candidate.pattern, candidate.counted, lift, scoring);
      const score = Number(scoreFactors.reduce((product, { value }) => product * value, 1).toFixed(2));
      return { ...candidate, lift, score, scoreFactors };
    })
    .sort((a, b) => b.score - a.score || (a.pattern.id < b.pattern.id ? -1 : 1));

  const toRule = ({ pattern, feedback, counted, ...scores }: (typeof scored)[number]): Rule => {
    const { id, concern, kind, area, origin, check, model, why, lookFor, antiPattern, contrast, detectors } = pattern;
    const { title, ...description } = describePattern(pattern, index, namedIn);
    return {
      id: unusedId(id, ids),
      title,
      concern,
      severity: severityOf(pattern.severity, counted),
      nature: natureOf(pattern),
      ...{ kind, area, origin, check, model, why, lookFor, antiPattern, contrast },
      pullCount: counted.length,
      reviewerCount: new Set(feedback.map(({ comment }) => comment.author)).size,
      ...scores,
      detectors,
      ...description,
    };
  };
  const ranked = scored.filter(({ pattern }) => pattern.nature !== "lesson");
  const reserved = reservedAmong(ranked, ({ pattern, counted }) => [natureOf(pattern), counted.length]);
  const placed = new Set([...new Set([...reserved, ...ranked])].slice(0, MAX_RULES));
  const best = ranked.filter((candidate) => placed.has(candidate));
  const lowest = best.at(-1)?.score ?? 0;
  const near = ranked.filter((candidate) => !placed.has(candidate) && candidate.score * OVERTAKE >= lowest);
  const lessons = scored.filter(({ pattern }) => pattern.nature === "lesson");
  return {
    rules: byNature(best.map(toRule)).flat(),
    runnersUp: near.slice(0, MAX_RULES).map(toRule),
    lessons: lessons.slice(0, 3 * MAX_LESSONS).map(toRule),
  };
}

function scoringOf(asks: Ask[]): Scoring {
  const pullsOf = new Map(tallyByPull(asks, ({ feedback }) => [feedback.comment.author]));
  return {
    latest: asks.reduce((time, { feedback }) => Math.max(time, Date.parse(feedback.comment.createdAt)), 0),
    reviewedPulls: countPulls(asks),
    hasStanding: ({ comment }: Feedback) =>
      isMaintainer(comment) || (comment.author !== null && (pullsOf.get(comment.author) ?? 0) >= REGULAR_PULLS),
  };
}

/** How much of the category's feedback a check takes, against its part elsewhere. */
function liftMeasure(here: Ask[], elsewhere: Ask[]): (pattern: Pattern) => number | undefined {
  if (countPulls(elsewhere) < 2 * FEW_PULLS) return () => undefined;
  const raised = (asks: Ask[]) => new Map(tallyByPull(asks, ({ checks }) => checks.map(({ id }) => id)));
  const total = (counts: Map<string, number>) => [...counts.values()].reduce((sum, count) => sum + count, 1);
  const [inside, outside] = [raised(here), raised(elsewhere)];
  const scale = total(inside) / total(outside);
  return ({ check }) => {
    if (check === undefined) return undefined;
    const lift = ((inside.get(check) ?? 0) + LIFT_PRIOR) / ((outside.get(check) ?? 0) * scale + LIFT_PRIOR);
    return Number(lift.toFixed(2));
  };
}
