import type { Change } from "../../change/change.js";
import { deletedLines } from "../../change/diff/diff-lines.js";
import type { SourceFile } from "../../change/source/read-source.js";
import { type Cause, detectInChange } from "../../detect/detect-in-change.js";
import { type Hit, runDetector } from "../../detect/run-detector.js";
import { IncompleteError, InputError } from "../../errors.js";
import { type Detector, isCodeDetector } from "../../skill/detector-schema.js";
import { plural } from "../../terminal/output.js";
import { redactSecrets } from "../../text/sanitise/redact-secrets.js";
import type { PassContext, PassResult, SkillRule } from "../pass.js";
import type { Finding } from "../review.js";
import { newFinding, precedentsOf, quoteCode, quoteLine } from "./new-finding.js";

/** A mined rule names a habit, and three places make the point. Further ones are listed under the last. */
const MAX_PLACES = { mined: 3, curated: 100 };

/** A pattern in code is certain to be there; that something is missing may have a reason which no diff shows. */
const CONFIDENCE = { code: 85, change: 80 };

interface Place extends Cause, Pick<Finding, "endLine" | "suggestion"> {
  detector: Detector;
}

type Cluster = [Place, ...Place[]];

const NEIGHBOURS = [-2, -1, 1, 2];

export async function applyDetectors({ change, rules }: PassContext, sources: SourceFile[]): Promise<PassResult> {
  const detectors = rules.flatMap(({ rule }) => rule.detectors);
  if (detectors.length === 0) {
    return { skipped: rules.length > 0 ? [{ name: "detectors", detail: "no rule that applies has one" }] : [] };
  }
  const moved = new Set(change.files.flatMap(deletedLines).map(({ text }) => text.trim()));
  // Two rules can miss the same thing, as a bug fix and a large change both miss a test.
  const asked = new Set<string>();
  const isNewAsk = ({ detector }: Place) => {
    if (detector.kind !== "missing-change") return true;
    const isNew = !asked.has(String(detector.expect));
    asked.add(String(detector.expect));
    return isNew;
  };
  const findings: Finding[] = [];
  const skipped: NonNullable<PassResult["skipped"]> = [];
  for (const entry of rules) {
    const name = `${entry.skill.name}, rule ${entry.rule.id}`;
    try {
      findings.push(...findingsOf(entry, (await placesOf(entry, change, sources, moved)).filter(isNewAsk)));
    } catch (error) {
      if (error instanceof InputError) throw new InputError(`${name}: ${error.message}`);
      if (!(error instanceof IncompleteError)) throw error;
      skipped.push({ name, detail: error.message });
    }
  }
  const result = {
    findings,
    skipped,
    incomplete: skipped.length > 0,
    ran: [
      { name: "detectors", detail: `${plural(detectors.length, "detector")} on ${plural(sources.length, "file")}` },
    ],
  };
  if (!detectors.some(({ kind }) => kind === "missing-evidence")) return result;
  const name = "evidence in the description";
  return change.description === undefined
    ? { ...result, skipped: [...skipped, { name, detail: "there is no description; give one with --body-file" }] }
    : { ...result, ran: [...result.ran, { name, detail: "read for the results that reviewers ask for" }] };
}

async function placesOf(
  { rule }: SkillRule,
  change: Change,
  sources: SourceFile[],
  moved: Set<string>,
): Promise<Place[]> {
  let places: Place[] = [];
  // Code that was only moved or indented is not this author's habit.
  const isNew = ({ lines }: Hit) =>
    rule.origin === "curated" || lines.some(({ text, added }) => added && !moved.has(text.trim()));
  const wasEdited = ({ lines }: Hit) => lines.every(({ added }) => !added);
  for (const detector of rule.detectors) {
    if (!isCodeDetector(detector)) {
      const causes = detectInChange(detector, change, sources);
      places = places.concat(causes.map((cause) => ({ ...cause, detector, evidence: quoteLine(cause.evidence) })));
      continue;
    }
    for (const source of sources) {
      for (const hit of await runDetector(detector, source)) {
        if (!isNew(hit) && !wasEdited(hit)) continue;
        places.push({ detector, path: source.path, line: hit.line, evidence: quoteCode(hit.lines), ...mendOf(hit) });
      }
    }
  }
  return [...new Map(places.toReversed().map((place) => [`${place.line} ${place.path}`, place])).values()].reverse();
}

/** A suggestion can replace only lines that the diff shows, and may no more repeat a credential than the evidence may. */
function mendOf({ lines, mended }: Hit): Partial<Pick<Place, "line" | "endLine" | "suggestion">> {
  if (mended === undefined || redactSecrets(mended) !== mended || !lines.every(({ inHunk }) => inHunk)) return {};
  return { line: lines[0]?.line, ...(lines.length > 1 && { endLine: lines.at(-1)?.line }), suggestion: mended };
}

function findingsOf({ rule, skill }: SkillRule, places: Place[]): Finding[] {
  const limit = rule.origin === "curated" ? MAX_PLACES.curated : MAX_PLACES.mined;
  const causes = rule.origin === "curated" ? places.map((place): Cluster => [place]) : clustersOf(places);
  return causes.slice(0, limit).map((cluster, index) => {
    const [{ detector, path, line, endLine, suggestion, evidence }, ...neighbours] = cluster;
    const others = index === limit - 1 ? [...neighbours, ...causes.slice(limit).flat()] : neighbours;
    const alsoAt = others.flatMap(({ path, line, detector: _detector, evidence: _evidence, ...mend }) =>
      path && line ? { path, line, ...mend } : [],
    );
    const each = (text: (place: Place) => string) => [...new Set(cluster.map(text))];
    return newFinding({
      ruleId: rule.id,
      severity: detector.severity ?? rule.severity,
      path,
      line,
      ...(endLine && { endLine }),
      title: rule.title,
      problem: each(({ detector }) => detector.message ?? rule.antiPattern ?? "This matches the rule's detector.").join(
        " ",
      ),
      evidence: each(({ evidence }) => evidence).join("\n"),
      impact: rule.why || `It goes against a rule of ${skill.name}.`,
      fix: each(({ detector }) => (detector.kind !== "syntax" && detector.fix) || rule.title).join(" "),
      ...(suggestion !== undefined && { suggestion }),
      confidence: isCodeDetector(detector) ? CONFIDENCE.code : CONFIDENCE.change,
      ...precedentsOf(rule, path, `${detector.message ?? rule.title} ${evidence}`),
      source: detector.kind === "missing-evidence" ? "description" : "detector",
      concern: rule.concern,
      skill: skill.name,
      ...(alsoAt.length > 0 && { alsoAt }),
    });
  });
}

/** Places of one rule and one severity that are lines apart have one cause, unless each has its own fix. */
function clustersOf(places: Place[]): Cluster[] {
  const clusters: Cluster[] = [];
  const reach = new Map<string, Cluster>();
  for (const place of places) {
    const keyAt = (line: number | null) => `${place.detector.severity} ${line} ${place.path}`;
    const near = reach.get(keyAt(place.line));
    if (near && place.suggestion === undefined) {
      near.push(place);
      continue;
    }
    const cluster: Cluster = [place];
    clusters.push(cluster);
    for (const offset of NEIGHBOURS) if (place.line !== null) reach.set(keyAt(place.line + offset), cluster);
  }
  return clusters;
}
