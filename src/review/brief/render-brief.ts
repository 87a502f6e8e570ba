import { jsonText, plural } from "../../terminal/output.js";
import { clip } from "../../text/clip.js";
import { codeSpan, inline } from "../../text/sanitise/to-markdown.js";
import { locationOf } from "../report/outline.js";
import type { Brief, NamedRule, PlacedRule } from "./write-brief.js";

/** With the newline that ends it. */
export const MAX_BRIEF_BYTES = 12_000;

const MAX_LABEL_LENGTH = 200;

const INTRODUCTIONS = {
  noSkill: "No skill applies, so this brief has nothing from the project's review history.",
  paths: "This is what the project's reviewers have asked of changes here. Keep to it as you write the code.",
  change:
    "This is what the project's review history adds to your own reading. Most review comments follow from no rule, " +
    "so read the change first. A place below is where to look, not a fault: raise a rule only where the code breaks it.",
};

/** Which list gives up its last entry when the brief is too long, and how many it keeps until the next pass. */
const CUTS = [
  ["lenses", 7],
  ["otherConventions", 15],
  ["oftenAsked", 3],
  ["conventions", 5],
  ["otherConventions", 0],
  ["lenses", 0],
  ["letPass", 0],
  ["oftenAsked", 0],
  ["companions", 0],
  ["found", 3],
  ["lessons", 0],
  ["conventions", 0],
  ["found", 0],
  ["skills", 0],
] as const;

/** As much of the brief as `render` can print within the limit. */
export function fitBrief(whole: Brief, render: (brief: Brief) => string, bytes = MAX_BRIEF_BYTES): Brief {
  const fits = (brief: Brief) => Buffer.byteLength(render(brief)) < bytes;
  let brief = whole;
  for (const [list, least] of CUTS) {
    while (brief[list].length > least && !fits(brief)) {
      // A skill may have thousands of rules, and a brief is rendered again after each cut.
      const cut = Math.max(1, brief[list].length - 100);
      brief = { ...brief, [list]: brief[list].slice(0, -cut), omitted: brief.omitted + cut };
    }
  }
  return brief;
}

export function renderBrief(brief: Brief, format: "markdown" | "json"): string {
  const render = format === "json" ? (each: Brief) => jsonText(each) : briefMarkdown;
  return render(fitBrief(brief, render));
}

function briefMarkdown(brief: Brief): string {
  const { target, skills, conventions, lessons, otherConventions, oftenAsked, letPass, found, omitted } = brief;
  const section = (title: string, entries: string[]) =>
    entries.length > 0 ? `## ${title}\n\n${entries.join("\n")}` : "";
  return [
    `# Brief for ${inline(clip(target.label, MAX_LABEL_LENGTH))}`,
    INTRODUCTIONS[skills.length === 0 ? "noSkill" : target.kind === "paths" ? "paths" : "change"],
    section("Conventions that may bear on this change", conventions.map(placedLines)),
    section("Lessons from earlier changes to these files", lessons.map(placedLines)),
    section(
      "Found by the mechanical checks",
      found.map(
        (each) => `- ${codeSpan(locationOf(each))}, ${each.severity}: ${inline(each.title)} ${idOf(each.ruleId)}`,
      ),
    ),
    section("What usually changes along with it", brief.companions.map(companionLine)),
    section("Other conventions that hold here", otherConventions.map(namedLine)),
    section("What else this team asks of such changes", oftenAsked.map(namedLine)),
    section(
      "What this team lets pass",
      letPass.map(({ title, reason }) => `- ${inline(title)} (${reason})`),
    ),
    section("Lenses", lensLines(brief.lenses)),
    omitted > 0 ? `${plural(omitted, "lesser entry", "lesser entries")} did not fit.` : "",
  ]
    .filter(Boolean)
    .join("\n\n");
}

function idOf(id: string, ...remarks: string[]): string {
  return `(${[codeSpan(id), ...remarks].filter(Boolean).join("; ")})`;
}

function namedLine({ id, title, pullCount, alwaysStopped }: NamedRule): string {
  const times = pullCount > 1 ? plural(pullCount, "pull") : "";
  return `- ${inline(title)} ${idOf(id, times, alwaysStopped ? "always insisted on" : "")}`;
}

function placedLines(rule: PlacedRule): string {
  const { why, contrast, places } = rule;
  const spots = places.map(({ path, line, endLine, sign }) => {
    const lines = endLine === line ? locationOf({ path, line }) : `${path}:${line}-${endLine}`;
    return `${codeSpan(lines)} (${inline(sign)})`;
  });
  return [
    namedLine(rule),
    why && `  Why: ${inline(why)}`,
    contrast && `  Wrong: ${codeSpan(contrast.wrong)} Right: ${codeSpan(contrast.right)}`,
    spots.length > 0 && `  Look at: ${spots.join(", ")}`,
  ]
    .filter(Boolean)
    .join("\n");
}

function companionLine({ when, expect, pulls, together, changed }: Brief["companions"][number]): string {
  const record = pulls > 0 ? `, on ${together} of ${plural(pulls, "pull")}` : "";
  return `- ${codeSpan(expect)} changes with ${codeSpan(when)}${record}. It is ${changed ? "" : "not "}in this change.`;
}

function lensLines(lenses: Brief["lenses"]): string[] {
  const general = lenses.filter(({ asks }) => asks.length === 0).map(({ id }) => codeSpan(id));
  return [
    ...(general.length > 0 ? [`- For every change: ${general.join(", ")}.`] : []),
    ...lenses
      .filter(({ asks }) => asks.length > 0)
      .map(({ id, asks }) => `- ${codeSpan(id)}: ${inline(asks.join(" "))}`),
  ];
}
