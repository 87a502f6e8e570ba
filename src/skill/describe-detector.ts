import { plural } from "../terminal/output.js";
import { type Detector, type DetectorTrial, isCodeDetector } from "./detector-schema.js";

/** The detector as it could be pasted into curation.yaml, and under it how it did on the history. */
export function describeDetector(detector: Detector): string[] {
  const written = JSON.stringify({ ...detector, trial: undefined });
  return isCodeDetector(detector) && detector.trial ? [written, `  ${describeTrial(detector.trial)}`] : [written];
}

export function describeTrial({ hits, misses, suggested, elsewhere, tree }: DetectorTrial): string {
  const own =
    hits + misses === 0
      ? "Its rule has no hunks to try it on."
      : `${plural(hits, "hit")} and ${misses} ${misses === 1 ? "miss" : "misses"} on the hunks that drew its comments.`;
  const others = [
    suggested.of > 0 && `${suggested.fired} of ${plural(suggested.of, "suggestion")}`,
    elsewhere.of > 0 && `${elsewhere.fired} of ${plural(elsewhere.of, "other hunk")}`,
    tree && `${tree.fired} of ${plural(tree.of, "merged line")}`,
  ].filter(Boolean);
  return others.length > 0 ? `${own} It fires on ${others.join(", ")}.` : own;
}
