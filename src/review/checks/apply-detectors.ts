import type { Change } from "../../change/change.js";
import type { SourceFile } from "../../change/source/read-source.js";
import { type Cause, detectInChange } from "../../detect/detect-in-change.js";
import { detectInCode } from "../../detect/detect-in-code.js";
import { InputError } from "../../errors.js";
import { type Detector, isCodeDetector } from "../../skill/detector-schema.js";
import { plural } from "../../terminal/output.js";
import type { PassContext, PassResult, SkillRule } from "../pass.js";
import type { Finding } from "../review.js";
import { newFinding, precedentsOf, quoteCode, quoteLine } from "./new-finding.js";

/** A mined rule names a habit, and three places make the point. Further ones are listed under the last. */
const MAX_PLACES = { mined: 3, curated: 100 };

/** A pattern in code is certain to be there; that something is missing may have a reason which no diff shows. */
const CONFIDENCE = { code: 85, change: 80 };

interface Place extends Cause {
  detector: Detector;
}

type Cluster = [Place, ...Place[]];

const NEIGHBOURS = [-2, -1, 1, 2];

export function applyDetectors({ change, rules }: PassContext, sources: SourceFile[]): PassResult {
  const detectors = rules.flatMap(({ rule }) => rule.detectors);
  if (detectors.length === 0) {
    return { skipped: rules.length > 0 ? [{ name: "detectors", detail: "no rule that applies has one" }] : [] };
  }
  const moved = deletedLines(change);
  // Two rules can miss the same thing, as a bug fix and a large change both miss a test.
  const asked = new Set<string>();
  const isNewAsk = ({ detector }: Place) => {
    if (detector.kind !== "missing-change") return true;
    const isNew = !asked.has(String(detector.expect));
    asked.add(String(detector.expect));
    return isNew;
  };
  const findings = rules.flatMap((entry) => {
    try {
      return findingsOf(entry, placesOf(entry, change, sources, moved).filter(isNewAsk));
    } catch (error) {
      if (error instanceof InputError)
        throw new InputError(`${entry.skill.name}, rule ${entry.rule.id}: ${error.message}`);
      throw error;
    }
  });
  const result = {
    findings,
    ran: [
      { name: "detectors", detail: `${plural(detectors.length, "detector")} on ${plural(sources.length, "file")}` },
    ],
  };
  if (!detectors.some(({ kind }) => kind === "missing-evidence")) return result;
  const name = "evidence in the description";
  return change.description === undefined
    ? { ...result, skipped: [{ name, detail: "there is no description; give one with --body-file" }] }
    : { ...result, ran: [...result.ran, { name, detail: "read for the results that reviewers ask for" }] };
}

function deletedLines({ files }: Change): Set<string> {
  const lines = files.flatMap(({ hunks }) => hunks.flatMap((hunk) => hunk.lines));
  return new Set(lines.filter(({ kind }) => kind === "deleted").map(({ text }) => text.trim()));
}

function placesOf({ rule }: SkillRule, change: Change, sources: SourceFile[], moved: Set<string>): Place[] {
  const places = rule.detectors.flatMap((detector): Place[] => {
    if (!isCodeDetector(detector)) {
      return detectInChange(detector, change, sources).map((cause) => ({
        ...cause,
        detector,
        evidence: quoteLine(cause.evidence),
      }));
    }
    return sources.flatMap((source) =>
      detectInCode(detector, source)
        .map(({ line, statement }) => ({
          detector,
          path: source.path,
          line: line.line,
          evidence: quoteCode(statement),
        }))
        // Code that was only moved or indented is not this author's habit.
        .filter(
          ({ evidence }) => rule.origin === "curated" || !evidence.split("\n").every((text) => moved.has(text.trim())),
        ),
    );
  });
  return [...new Map(places.toReversed().map((place) => [`${place.line} ${place.path}`, place])).values()].reverse();
}

function findingsOf({ rule, skill }: SkillRule, places: Place[]): Finding[] {
  const limit = rule.origin === "curated" ? MAX_PLACES.curated : MAX_PLACES.mined;
  const causes = rule.origin === "curated" ? places.map((place): Cluster => [place]) : clustersOf(places);
  return causes.slice(0, limit).map((cluster, index) => {
    const [{ detector, path, line, evidence }, ...neighbours] = cluster;
    const others = index === limit - 1 ? [...neighbours, ...causes.slice(limit).flat()] : neighbours;
    const alsoAt = others.flatMap(({ path, line }) => (path && line ? { path, line } : []));
    const each = (text: (place: Place) => string) => [...new Set(cluster.map(text))];
    return newFinding({
      ruleId: rule.id,
      severity: detector.severity ?? rule.severity,
      path,
      line,
      title: rule.title,
      problem: each(({ detector }) => detector.message ?? rule.antiPattern ?? "This matches the rule's detector.").join(
        " ",
      ),
      evidence: each(({ evidence }) => evidence).join("\n"),
      impact: rule.why || `It goes against a rule of ${skill.name}.`,
      fix: each(({ detector }) => detector.fix ?? rule.title).join(" "),
      confidence: isCodeDetector(detector) ? CONFIDENCE.code : CONFIDENCE.change,
      ...precedentsOf(rule, path, `${detector.message ?? rule.title} ${evidence}`),
      source: detector.kind === "missing-evidence" ? "description" : "detector",
      concern: rule.concern,
      skill: skill.name,
      ...(alsoAt.length > 0 && { alsoAt }),
    });
  });
}

/** Places of one rule and one severity that are lines apart have one cause, and one edit mends them. */
function clustersOf(places: Place[]): Cluster[] {
  const clusters: Cluster[] = [];
  const reach = new Map<string, Cluster>();
  for (const place of places) {
    const keyAt = (line: number | null) => `${place.detector.severity} ${line} ${place.path}`;
    const near = reach.get(keyAt(place.line));
    if (near) {
      near.push(place);
      continue;
    }
    const cluster: Cluster = [place];
    clusters.push(cluster);
    for (const offset of NEIGHBOURS) if (place.line !== null) reach.set(keyAt(place.line + offset), cluster);
  }
  return clusters;
}
