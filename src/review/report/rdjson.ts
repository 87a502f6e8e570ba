import { paragraphs } from "../../text/sanitise/to-markdown.js";
import { OWN_MARKER, type Severity } from "../../vocabulary.js";
import type { Finding, Review } from "../review.js";
import { mainPath, plainMessage, verdictOf } from "./outline.js";

const SEVERITIES: Record<Severity, string> = {
  critical: "ERROR",
  high: "ERROR",
  medium: "WARNING",
  low: "INFO",
  question: "INFO",
};

/** reviewdog's diagnostic format. It posts messages as Markdown, so they are sanitised. */
export function toRdjson(review: Review): object {
  const location = ({ path, line, endLine }: Pick<Finding, "path" | "line" | "endLine">) => ({
    path: path ?? mainPath(review),
    ...(line !== null && { range: { start: { line }, ...(endLine && { end: { line: endLine } }) } }),
  });
  const diagnostics: object[] = [...review.findings, ...review.questions].map((finding) => ({
    message: marked(plainMessage({ ...finding, precedents: [] })),
    location: location(finding),
    severity: SEVERITIES[finding.severity],
    code: { value: finding.ruleId, url: finding.precedents.find((url) => /^https?:\/\/[^\s()<>]+$/.test(url)) },
    suggestions: suggestionsOf(finding),
    related_locations: finding.alsoAt?.map((place) => ({ location: location(place) })),
  }));
  if (!review.complete) {
    const reasons = review.checks.skipped.map(({ name, detail }) => `${name}: ${detail}`);
    const message = marked([verdictOf(review), "Not run:", ...reasons].join("\n\n"));
    diagnostics.push({
      message,
      location: location({ path: null, line: null }),
      severity: "ERROR",
      code: { value: "incomplete" },
    });
  }
  return { source: { name: "precedent" }, diagnostics };
}

/** reviewdog may post under a person's login, and mining must not take our words for a reviewer's. */
function marked(message: string): string {
  return `${paragraphs(message)}\n\n${OWN_MARKER} report -->`;
}

/** A range with no columns stands for whole lines. */
function suggestionsOf({ line, endLine, suggestion }: Finding): object[] | undefined {
  if (line === null || suggestion === undefined) return undefined;
  return [{ range: { start: { line }, end: { line: endLine ?? line } }, text: suggestion }];
}
