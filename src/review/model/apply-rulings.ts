import { SEVERITIES, type Severity, severityRank } from "../../vocabulary.js";
import { blocks, type Finding, type Verdict } from "../review.js";
import type { Candidate } from "./find-candidates.js";
import type { Ruling } from "./verify-candidates.js";

/** Below this confidence a finding is a question. */
const CONFIDENT = 80;

/** Below this it is more likely wrong than right, and is not worth the author's answer. */
const PLAUSIBLE = 50;

export type Judgement = { finding: Finding } | { dropped: string };

/** What becomes of a candidate. With two rulings the more doubtful one counts, and a split makes it a question. */
export function applyRulings(candidate: Candidate, rulings: [Ruling, ...Ruling[]], keepStyle: boolean): Judgement {
  const { finding, subject, misquoted } = candidate;
  const objections = rulings.map((ruling) => objectionOf(ruling, keepStyle || subject.kind !== "lens"));
  const upheld = rulings.filter((_, index) => objections[index] === undefined);
  const objection = objections.find(Boolean);
  if (upheld.length === 0) return { dropped: objection ?? rulings[0].reason };

  const doubt = upheld.find((ruling) => severityOf(ruling, finding) === "question");
  const mildest = upheld.reduce((a, b) =>
    severityRank(severityOf(b, finding)) > severityRank(severityOf(a, finding)) ? b : a,
  );
  const severity = objection ? "question" : severityOf(mildest, finding);
  const lowered = severityRank(severity) > severityRank(finding.severity);
  const confidence = Math.min(...upheld.map((ruling) => ruling.confidence));
  const trigger = upheld.find((ruling) => ruling.trigger)?.trigger ?? finding.trigger;
  const remark = objection ? `One of two verifiers objects: ${objection}` : lowered && (doubt ?? mildest).reason;
  const traced = upheld.every(({ evidence }) => evidence === "traced");
  return {
    finding: {
      ...finding,
      severity,
      blocking: blocks(severity),
      problem: remark ? `${finding.problem} ${remark}` : finding.problem,
      confidence: objection ? Math.min(confidence, PLAUSIBLE) : confidence,
      verdict: verdictOf(severity, lowered),
      ...(trigger && { trigger }),
      evidenceKind:
        (traced ? "traced in the code, not run" : "inferred, not run") +
        (misquoted ? "; the model's quote is not in the file that it named" : ""),
    },
  };
}

function verdictOf(severity: Severity, lowered: boolean): Verdict {
  if (severity === "question") return "QUESTION";
  return lowered ? "DOWNGRADED" : "CONFIRMED";
}

function objectionOf({ verdict, confidence, pureStyle, reason }: Ruling, keepStyle: boolean): string | undefined {
  if (verdict === "drop") return reason;
  if (pureStyle && !keepStyle) return "Pure style, which --style keeps.";
  return confidence < PLAUSIBLE ? `Confidence of only ${confidence}. ${reason}` : undefined;
}

function severityOf({ verdict, confidence, severity }: Ruling, found: Finding): Severity {
  if (verdict === "question" || confidence < CONFIDENT) return "question";
  const notLowered = verdict === "downgraded" && severityRank(severity) <= severityRank(found.severity);
  return notLowered ? (SEVERITIES[severityRank(found.severity) + 1] ?? "question") : severity;
}
