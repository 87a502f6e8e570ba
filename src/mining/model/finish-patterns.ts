import { RE2JS } from "re2js";
import { type Detector, detectorSchema } from "../../skill/detector-schema.js";
import { scrubCode } from "../../text/sanitise/scrub-text.js";
import type { Check } from "../load-catalogue.js";
import type { Pattern } from "../types.js";
import type { DraftedRule } from "./place-latecomers.js";
import { modelText, slugOf } from "./prepare-text.js";
import type { RuleDraft } from "./word-topics.js";

const MAX_DETECTORS = 3;
const MAX_DETECTOR_LENGTH = 400;
const MAX_LOOK_FOR = 4;

/** Turns drafts into patterns. Nothing that the model wrote passes unsanitised. */
export function finishPatterns(rules: DraftedRule[], checks: Check[], model: string): Pattern[] {
  // A check goes to its best-supported rule alone, or its detectors would report each line twice.
  const unclaimed = new Map(checks.map((check) => [check.id, check]));
  return rules
    .filter(({ members }) => members.length > 0)
    .sort((a, b) => b.members.length - a.members.length)
    .map(({ draft, members }) => {
      const check = unclaimed.get(draft.knownCheck);
      unclaimed.delete(draft.knownCheck);
      return {
        id: slugOf(draft.name) || slugOf(draft.title) || "rule",
        title: modelText(draft.title, 200),
        concern: draft.concern,
        kind: draft.kind,
        severity: draft.severity,
        why: modelText(draft.why, 400),
        lookFor: draft.lookFor
          .map((text) => modelText(text, 200))
          .filter(Boolean)
          .slice(0, MAX_LOOK_FOR),
        antiPattern: modelText(draft.antiPattern, 160) || undefined,
        detectors: check?.detectors.length ? check.detectors : draft.detectors.flatMap(usable).slice(0, MAX_DETECTORS),
        check: check?.id,
        weight: check?.weight,
        origin: "model",
        model,
        asks: [...new Set(members.map(({ ask }) => ask))],
      };
    });
}

/** A detector cannot be mended as prose can, so one that sanitising would change is dropped. */
function usable({ pattern, paths }: RuleDraft["detectors"][number]): Detector[] {
  const text = [pattern, ...paths].join(" ");
  if (text.length > MAX_DETECTOR_LENGTH || text.includes("\n") || scrubCode(text) !== text) return [];
  try {
    // A pattern that matches an empty line matches nearly any.
    if (RE2JS.compile(pattern).test("")) return [];
    return [detectorSchema.parse({ kind: "added-line", pattern, paths: paths.filter(Boolean) })];
  } catch {
    return [];
  }
}
