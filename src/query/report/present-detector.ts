import { stringify } from "yaml";
import { describeTrial } from "../../skill/describe-detector.js";
import { type Detector, isCodeDetector } from "../../skill/detector-schema.js";
import { presentProse } from "./present-prose.js";

const READABLE_PATTERN = 80;

/** What it fires on in a sentence, its fix, how it did on the history, and the whole of it as curation.yaml takes it. */
export function presentDetector(detector: Detector) {
  const trial = isCodeDetector(detector) ? detector.trial : undefined;
  const [lead, code] = describeTrigger(detector);
  return {
    lead,
    code,
    // A long regular expression tells a reader less than the message does.
    isReadable: detector.kind === "syntax" || (code ?? "").length <= READABLE_PATTERN,
    message: presentProse(detector.message ?? ""),
    rewrite: detector.kind === "syntax" && detector.fix !== undefined && { code: detector.fix },
    advice: detector.kind !== "syntax" && presentProse(detector.fix ?? ""),
    trial: trial && describeTrial(trial),
    definition: stringify({ ...detector, trial: undefined }, { lineWidth: 0 }).trim(),
  };
}

function describeTrigger(detector: Detector): [lead: string, code?: string] {
  switch (detector.kind) {
    case "added-line":
      return ["Fires on an added line that matches", detector.pattern];
    case "call":
      return ["Fires on a call whose name matches", detector.callee];
    case "syntax": {
      const { pattern, ...conditions } = detector.rule;
      const isPlain = typeof pattern === "string" && Object.keys(conditions).length === 0;
      const shape = isPlain ? pattern : stringify(detector.rule, { lineWidth: 0 }).trim();
      return [`Fires on ${detector.language} code of this shape`, shape];
    }
    case "added-file":
      return detector.lacks ? ["Fires on a new file whose first lines lack", detector.lacks] : ["Fires on a new file"];
    case "missing-evidence":
      return ["Fires when the description has nothing that matches", detector.expect];
    case "missing-change":
      return ["Fires when the change touches none of", detector.expect.join("\n")];
  }
}
