import { hunkSource } from "../detect/read-specimens.js";
import { runDetector } from "../detect/run-detector.js";
import { ruleMatcher } from "../mining/match-rules.js";
import type { Feedback } from "../mining/types.js";
import { isCodeDetector } from "../skill/detector-schema.js";
import type { Rule } from "../skill/skill-schema.js";
import type { DetectorReplay } from "./backtest-schema.js";
import { estimateRatio } from "./bootstrap.js";
import type { ReviewedPull } from "./judge-pulls.js";

/** GitHub shows a comment under this many lines, and it may be about any of them. */
const COMMENTED_LINES = 4;

/** A comment was saved when a rule's detector fires on its lines and the comment raises that rule. Null with no hunks. */
export async function replayDetectors(rules: Rule[], later: ReviewedPull[]): Promise<DetectorReplay | null> {
  const feedback = later.flatMap((pull) => pull.feedback);
  const withHunks = feedback.filter(({ comment }) => comment.path && comment.hunk);
  if (withHunks.length === 0) return null;
  const checked = rules.filter(({ detectors }) => detectors.some(isCodeDetector));
  const match = ruleMatcher(rules);
  const firings: { item: Feedback; rule: Rule; raised: boolean }[] = [];
  for (const item of withHunks) {
    for (const rule of await rulesFiringOn(item, checked)) {
      firings.push({ item, rule, raised: item.asks.some((ask) => match(ask).includes(rule)) });
    }
  }

  const saved = new Set(firings.filter(({ raised }) => raised).map(({ item }) => item));
  return {
    feedback: feedback.length,
    hunks: withHunks.length,
    fired: new Set(firings.map(({ item }) => item)).size,
    saved: saved.size,
    share: estimateRatio(
      later,
      (pull) => pull.feedback.filter((item) => saved.has(item)).length,
      (pull) => pull.feedback.length,
    ),
    rules: checked.map((rule) => {
      const own = firings.filter((firing) => firing.rule === rule);
      return { id: rule.id, title: rule.title, fired: own.length, saved: own.filter(({ raised }) => raised).length };
    }),
  };
}

async function rulesFiringOn({ comment }: Feedback, rules: Rule[]): Promise<Rule[]> {
  const source = hunkSource(comment.path ?? "", comment.hunk ?? "");
  const commented = source.stretches[0]?.slice(-COMMENTED_LINES) ?? [];
  const firing: Rule[] = [];
  for (const rule of rules) {
    const hits = await Promise.all(rule.detectors.filter(isCodeDetector).map((each) => runDetector(each, source)));
    if (hits.flat().some(({ lines }) => lines.some((line) => commented.includes(line)))) firing.push(rule);
  }
  return firing;
}
