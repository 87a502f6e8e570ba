import type { Target } from "../../change/change.js";
import { loadTemplate } from "../../text/load-template.js";
import { codeSpan, link } from "../../text/sanitise/to-markdown.js";
import { OWN_MARKER } from "../../vocabulary.js";
import type { Finding, Review } from "../review.js";
import {
  abridge,
  effectOf,
  type Fault,
  faultsOf,
  fieldsOf,
  isEmpty,
  locationOf,
  shortQuote,
  shownFix,
  stanceOf,
  subtitleOf,
  tagsOf,
  verdictOf,
} from "./outline.js";

const MAX_FURTHER_PLACES = 8;

export function markdownReport(whole: Review, overrides?: string): string {
  if (isEmpty(whole)) return verdictOf(whole);
  const review = abridge(whole);
  const entryTemplate = loadTemplate("review/finding.md.hbs", { overrides });
  const entries = (findings: Finding[]) =>
    faultsOf(findings).map((entry) => entryTemplate(entryView(entry, review)).trim());
  const report = loadTemplate("review/report.md.hbs", { overrides })({
    ...review,
    checks: whole.checks,
    listedChecks: review.checks,
    subtitle: subtitleOf(review),
    verdict: verdictOf(review),
    ranTitle: review.mode === "self" ? "What was verified" : "Checks run",
    before: review.sections.filter(({ place }) => place === "before"),
    after: review.sections.filter(({ place }) => place === "after"),
    findings: entries(review.findings),
    questions: entries(review.questions),
    checklist: review.checklist.map((item) => ({ ...item, links: threadLinks(item.precedents) })),
    risks: review.findings.length === 0 ? review.risks : [],
    waivers: review.waivers
      .filter(({ added }) => added)
      .map((each) => ({ location: placeLink(each, review.target), effect: effectOf(each) })),
    skippedFiles: review.files.filter((file) => file.skipped),
    refuted: review.refuted.map((each) => ({ ...each, location: placeLink(each, review.target) })),
  });
  // It may be pasted into a comment under a person's login. The marker is added here so that no template can lose it.
  return `${report.trim()}\n\n${OWN_MARKER} report -->`;
}

function entryView(entry: Fault, { target, mode }: Review): object {
  const { severity, places, alsoAt = [], quote, precedents } = entry;
  const more = alsoAt.length - MAX_FURTHER_PLACES;
  return {
    ...entry,
    badge:
      severity === "question" ? "" : `${severity.charAt(0).toUpperCase()}${severity.slice(1)}${stanceOf(entry, mode)}`,
    places: places.map((place) => ({
      location: placeLink(place, target),
      evidence: place.evidence,
      suggestion: place.suggestion && shownFix(place.suggestion),
      deletes: place.suggestion === "",
      language: place.line === null ? "" : place.path?.split(".").at(-1),
    })),
    alsoAt: [
      ...alsoAt.slice(0, MAX_FURTHER_PLACES).map((place) => placeLink(place, target)),
      ...(more > 0 ? [`and ${more} more`] : []),
    ].join(", "),
    fields: fieldsOf(entry),
    quote: quote && shortQuote(quote.text),
    links: threadLinks([...new Set([...(quote ? [quote.url] : []), ...precedents])]),
    tags: tagsOf(entry).join(" · "),
  };
}

function placeLink(place: Pick<Finding, "path" | "line">, { url, head }: Target): string {
  const { path, line } = place;
  if (path === null) return "The change as a whole";
  const location = codeSpan(locationOf(place));
  if (!url) return location;
  const file = `${url.replace(/\/pull\/\d+$/, "")}/blob/${head}/${path.split("/").map(encodeURIComponent).join("/")}`;
  return link(location, line === null ? file : `${file}#L${line}`);
}

function threadLinks(urls: string[]): string {
  return urls
    .map((url) => link(/([^/]{1,100})\/pull\/(\d+)/.exec(url)?.slice(1).join("#") ?? "thread", url))
    .join(", ");
}
