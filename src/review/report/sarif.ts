import { distinctBy, groupBy } from "../../collections.js";
import { shortHash } from "../../text/short-hash.js";
import type { Severity } from "../../vocabulary.js";
import { fixesOf, type LineFix } from "../apply-fixes.js";
import type { Finding, Review } from "../review.js";
import { mainPath, plainMessage } from "./outline.js";

const LEVELS: Record<Severity, string> = {
  critical: "error",
  high: "error",
  medium: "warning",
  low: "note",
  question: "note",
};

/** GitHub's limit on a rule's descriptions. */
const MAX_DESCRIPTION_LENGTH = 1024;

/** SARIF 2.1.0, with the fields that GitHub's code scanning requires. */
export function toSarif(review: Review): object {
  const findings = [...review.findings, ...review.questions];
  const rules = distinctBy(findings, ({ ruleId }) => ruleId);
  const seen = new Map<string, number>();
  const results = findings.map((finding) => {
    const { ruleId, severity, path, line, endLine, evidence, confidence, precedents, alsoAt } = finding;
    // Without the line's number, so that an alert keeps its identity when code above it moves.
    const hash = shortHash(JSON.stringify([ruleId, path, evidence]), 16);
    seen.set(hash, (seen.get(hash) ?? 0) + 1);
    const fixes = fixesOf(finding);
    return {
      ruleId,
      ruleIndex: rules.findIndex((rule) => rule.ruleId === ruleId),
      level: LEVELS[severity],
      message: { text: plainText(plainMessage(finding)) },
      // GitHub drops a result with no place, so each gets one.
      locations: [location(path ?? mainPath(review), line ?? 1, endLine)],
      ...(alsoAt && { relatedLocations: alsoAt.map((place, id) => ({ id, ...location(place.path, place.line) })) }),
      ...(fixes.length > 0 && { fixes: [fixOf(finding.title, fixes)] }),
      // upload-sarif computes primaryLocationLineHash itself, and warns about any other value under that name.
      partialFingerprints: { "precedentFinding/v1": `${hash}:${seen.get(hash)}` },
      properties: { severity, confidence, precedents },
    };
  });
  const notifications = review.checks.skipped.map(({ name, detail }) => ({
    level: review.complete ? "note" : "error",
    message: { text: plainText(`Not run: ${name}: ${detail}`) },
  }));
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: "precedent", rules: rules.map(ruleOf) } },
        invocations: [{ executionSuccessful: review.complete, toolExecutionNotifications: notifications }],
        results,
      },
    ],
  };
}

function ruleOf({ ruleId, title, impact, fix, severity, concern, precedents }: Finding): object {
  const text = (value: string) => ({ text: plainText(value).slice(0, MAX_DESCRIPTION_LENGTH) });
  const helpUri = precedents.find((url) => /^https?:/.test(url) && URL.canParse(url));
  return {
    id: ruleId,
    shortDescription: text(title),
    fullDescription: text(impact || title),
    help: text(fix || title),
    ...(helpUri && { helpUri: new URL(helpUri).href }),
    defaultConfiguration: { level: LEVELS[severity] },
    properties: { tags: concern ? [concern] : [] },
  };
}

function location(path: string, line: number, endLine = line): object {
  return { physicalLocation: { artifactLocation: artifactAt(path), region: { startLine: line, endLine } } };
}

function artifactAt(path: string): object {
  return { uri: path.split("/").map(encodeURIComponent).join("/") };
}

/** A region with no columns stops before its last line break, so one that is deleted reaches to the next line. */
function fixOf(title: string, fixes: LineFix[]): object {
  const replacementOf = ({ line, endLine, suggestion }: LineFix) =>
    suggestion === ""
      ? { deletedRegion: { startLine: line, startColumn: 1, endLine: endLine + 1, endColumn: 1 } }
      : { deletedRegion: { startLine: line, endLine }, insertedContent: { text: suggestion } };
  const artifactChanges = [...groupBy(fixes, ({ path }) => path)].map(([path, own]) => ({
    artifactLocation: artifactAt(path),
    replacements: own.map(replacementOf),
  }));
  return { description: { text: plainText(title) }, artifactChanges };
}

/** In a SARIF message, [text](target) is a link. */
function plainText(text: string): string {
  return text.replaceAll("](", "] (");
}
