import { paragraphs } from "../../text/sanitise/to-markdown.js";
import type { Severity } from "../../vocabulary.js";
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
  const location = ({ path, line }: Pick<Finding, "path" | "line">) => ({
    path: path ?? mainPath(review),
    ...(line !== null && { range: { start: { line } } }),
  });
  const diagnostics: object[] = [...review.findings, ...review.questions].map((finding) => ({
    message: paragraphs(plainMessage({ ...finding, precedents: [] })),
    location: location(finding),
    severity: SEVERITIES[finding.severity],
    code: { value: finding.ruleId, url: finding.precedents.find((url) => /^https?:\/\/[^\s()<>]+$/.test(url)) },
    related_locations: finding.alsoAt?.map((place) => ({ location: location(place) })),
  }));
  if (!review.complete) {
    const reasons = review.checks.skipped.map(({ name, detail }) => `${name}: ${detail}`);
    const message = paragraphs([verdictOf(review), "Not run:", ...reasons].join("\n\n"));
    diagnostics.push({
      message,
      location: location({ path: null, line: null }),
      severity: "ERROR",
      code: { value: "incomplete" },
    });
  }
  return { source: { name: "precedent" }, diagnostics };
}
