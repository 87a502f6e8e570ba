import { colors, oneLine, plural, printable } from "../../terminal/output.js";
import type { Severity } from "../../vocabulary.js";
import type { ReportedCheck, Review, Section } from "../review.js";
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

const { bold, dim, cyan, red, yellow, blue, magenta, green } = colors;
const PAINT: Record<Severity, (text: string) => string> = {
  critical: red,
  high: red,
  medium: yellow,
  low: blue,
  question: magenta,
};
const MAX_WIDTH = 110;
const MAX_LISTED = 8;

export function terminalReport(whole: Review): string {
  if (isEmpty(whole)) return verdictOf(whole);
  const review = abridge(whole);
  const { target, findings, questions, checks } = review;
  const sections = (place: Section["place"]) =>
    review.sections.filter((each) => each.place === place).map(sectionBlock);
  const skipped = review.files.filter((file) => file.skipped).map(({ path, skipped }) => `${path} (${skipped})`);
  const entries = (list: Review["findings"]) => faultsOf(list).map((entry) => entryBlock(entry, review));
  return [
    `${bold(`Review of ${oneLine(target.label)}`)}\n${dim(oneLine(subtitleOf(review)))}`,
    bold(colourOf(review)(verdictOf(review))),
    ...sections("before"),
    ...entries(findings),
    ...entries(questions),
    ...sections("after"),
    block(
      "Waivers that this change adds",
      review.waivers.filter(({ added }) => added).map((each) => bullet(`${locationOf(each)} ${effectOf(each)}`)),
    ),
    block("Check by hand", review.checklist.map(checklistLine)),
    block("Remaining risks", findings.length === 0 ? review.risks.map(bullet) : []),
    block(review.mode === "self" ? "What was verified" : "Checks run", checks.ran.map(checkLine)),
    block("Not run", checks.skipped.map(checkLine)),
    block("Skipped files", atMost(skipped).map(bullet)),
    block("Summary", [wrap(review.summary, "  ")]),
    block(
      "Refuted",
      review.refuted.map((each) => bullet(`${locationOf(each)}: ${each.title} (${each.reason})`)),
    ),
    review.notRun && dim(wrap(review.notRun, "")),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function colourOf({ complete, findings }: Review) {
  if (!complete || findings.some(({ blocking }) => blocking)) return red;
  return findings.length > 0 ? yellow : green;
}

function entryBlock(entry: Fault, { mode }: Review): string {
  const { severity, title, problem, places, alsoAt = [], quote, precedents, alreadyRaised } = entry;
  const badge = `${severity.toUpperCase()}${stanceOf(entry, mode)}`;
  const field = (label: string, text: string) => dim(`  ${label.padEnd(9)}`) + wrap(text, " ".repeat(11)).trimStart();
  const quoted = quote && precedents.includes(quote.url) ? [quote.url] : [];
  return [
    `${bold(PAINT[severity](badge))}  ${bold(wrap(title, "  ", badge.length).trimStart())}`,
    wrap(problem, "  "),
    ...places.flatMap((place) => [
      `  ${cyan(oneLine(locationOf(place)))}`,
      ...(place.evidence ? printable(place.evidence).split("\n") : []).map((line) => `  ${dim("│")} ${line}`),
      ...fixLines(place.suggestion),
    ]),
    ...(alsoAt.length > 0 ? [field("Also at", atMost(alsoAt.map(locationOf)).join(", "))] : []),
    ...fieldsOf(entry).map(({ label, text }) => field(label, text)),
    ...(quote ? [field("Asked", `"${shortQuote(quote.text)}"`)] : []),
    ...[...new Set([...quoted, ...precedents])].map((url, index) => field(index === 0 && !quote ? "Seen in" : "", url)),
    ...(alreadyRaised ? [field("Raised", `already on this pull: ${alreadyRaised}`)] : []),
    dim(`  ${oneLine(tagsOf(entry).join(" · "))}`),
  ].join("\n");
}

function fixLines(suggestion: string | undefined): string[] {
  if (suggestion === undefined) return [];
  const lines = suggestion === "" ? ["(delete it)"] : printable(shownFix(suggestion)).split("\n");
  return lines.map((line) => green(`  + ${line}`));
}

function checklistLine({ ruleId, title, pullCount }: Review["checklist"][number]): string {
  const asked = pullCount > 0 ? `, ${plural(pullCount, "pull")}` : "";
  return `  [ ] ${wrap(`${title} (${ruleId}${asked})`, "      ").trimStart()}`;
}

function sectionBlock({ title, text = "", items = [] }: Section): string {
  const paragraphs = text
    .split(/\n{2,}/)
    .filter(Boolean)
    .map((paragraph) => wrap(paragraph, "  "));
  return block(oneLine(title), [paragraphs.join("\n\n"), ...items.map(bullet)].filter(Boolean));
}

function block(heading: string, lines: string[]): string {
  return lines.length === 0 ? "" : [bold(heading), ...lines].join("\n");
}

const checkLine = ({ name, detail }: ReportedCheck) => bullet(`${name}: ${detail}`);
const bullet = (text: string) => `  - ${wrap(text, "    ").trimStart()}`;

function atMost(items: string[]): string[] {
  return items.length <= MAX_LISTED ? items : [...items.slice(0, MAX_LISTED), `and ${items.length - MAX_LISTED} more`];
}

/** `taken` is how much of the first line something else already fills. */
function wrap(text: string, indent: string, taken = 0): string {
  const width = Math.min(process.stdout.columns || MAX_WIDTH, MAX_WIDTH) - indent.length;
  const lines: string[] = [];
  for (const word of oneLine(text).trim().split(" ")) {
    const last = lines.at(-1);
    if (last === undefined || last.length + word.length + (lines.length === 1 ? taken : 0) >= width) lines.push(word);
    else lines[lines.length - 1] = `${last} ${word}`;
  }
  return lines.map((line) => indent + line).join("\n");
}
