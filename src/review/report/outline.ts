import { plural } from "../../terminal/output.js";
import { clipAtWord, squeezeSpace } from "../../text/clip.js";
import { type Finding, type ReportedCheck, type Review, STANDING_RISKS, type Waiver } from "../review.js";

/** The wording and grouping that the reports share. All of it is still unescaped. */

const MAX_QUOTE_LENGTH = 280;

/** One fault, with each place that has it. */
export interface Fault extends Finding {
  places: Pick<Finding, "path" | "line" | "evidence" | "suggestion">[];
}

export function faultsOf(findings: Finding[]): Fault[] {
  const entries = new Map<string, Fault>();
  for (const finding of findings) {
    const { ruleId, severity, title, problem, path, line, evidence, alsoAt, alreadyRaised } = finding;
    const key = JSON.stringify([
      ruleId,
      severity,
      title,
      problem,
      alreadyRaised,
      finding.source === "precedent" && finding.precedents,
    ]);
    const entry = entries.get(key) ?? { ...finding, places: [], alsoAt: [] };
    entry.places.push({ path, line, evidence, suggestion: finding.suggestion });
    entry.alsoAt?.push(...(alsoAt ?? []));
    entries.set(key, entry);
  }
  // A rule's reasons and precedents are given once, however many of its detectors fire.
  const told = new Set<string>();
  return [...entries.values()].map((entry) => {
    const reasons = JSON.stringify([entry.ruleId, entry.impact, entry.quote?.url]);
    if (told.has(reasons) && entry.source === "detector")
      return { ...entry, impact: "", precedents: [], quote: undefined };
    told.add(reasons);
    return entry;
  });
}

/** Never "No findings" alone for a review that did not finish. */
export function verdictOf({ complete, findings, questions, omitted, files, explanation, checks }: Review): string {
  const blocking = findings.filter((finding) => finding.blocking).length;
  const counts = [
    ...(findings.length > 0 ? [`${plural(findings.length, "finding")}, ${blocking || "none"} blocking`] : []),
    ...(questions.length > 0 ? [plural(questions.length, "question")] : []),
    ...(omitted ? [`${omitted.length} more left out by --max-findings`] : []),
  ].join("; ");
  if (!complete) {
    const state = checks.skipped.some(({ tasks }) => tasks)
      ? "Waiting: this review goes on once its handoff tasks are answered."
      : 'Incomplete: this review did not finish, for the reasons under "Not run".';
    return `${state}${counts && ` So far: ${counts}.`}`;
  }
  if (explanation) return "An explanation of the change; nothing was reviewed.";
  if (files.length === 0) return "Nothing to review: the change is empty.";
  return findings.length > 0 ? `${counts}.` : `No findings${counts && `; ${counts}`}.`;
}

/** An empty change needs no report beyond its verdict. */
export function isEmpty({ files, complete, findings, questions }: Review): boolean {
  return complete && files.length + findings.length + questions.length === 0;
}

/**
 * The review without the lists that would read the same for every change, which the JSON keeps. What a standard review
 * did not run is `notRun`, in one line. Self and deep promise an account of their checks, and an incomplete review owes one.
 */
export function abridge(review: Review): Review & { notRun: string } {
  const { mode, complete, checks, checklist, risks } = review;
  const particular = { ...review, checklist: checklist.filter((item) => item.particular) };
  if (mode !== "standard" || !complete) return { ...particular, notRun: "" };
  const isOwn = ({ name }: ReportedCheck) => /^(?:gate|check) /.test(name);
  const notRun = checks.skipped.map(({ name, detail }) => `${name} (${detail})`).join("; ");
  return {
    ...particular,
    checks: { ran: checks.ran.filter(isOwn), skipped: [] },
    risks: risks.filter((risk) => !Object.values(STANDING_RISKS).includes(risk)),
    notRun: notRun && `Not run: ${notRun}.`,
  };
}

/** What a waiver did, after its place. */
export function effectOf({ ruleId, hid }: Waiver): string {
  const blocking = hid.some((each) => each.blocking) ? "blocking " : "";
  return `waives \`${ruleId}\`, and hides ${hid.length > 0 ? plural(hid.length, `${blocking}finding`) : "nothing"}`;
}

/** "standard review · 1a2b3c4..5d6e7f8 · widgets-review-api" */
export function subtitleOf({ mode, target, skills }: Review): string {
  const [base, head] = [target.base?.slice(0, 7), target.head?.slice(0, 7)];
  const commits = head && (base === head ? `on top of ${head}` : [base, head].filter(Boolean).join(".."));
  return [`${mode} mode`, commits, skills.join(", ")].filter(Boolean).join(" · ");
}

export function locationOf({ path, line }: Pick<Finding, "path" | "line">): string {
  if (path === null) return "the change as a whole";
  return line === null ? path : `${path}:${line}`;
}

/** What follows a severity. Self says of every finding whether it blocks. */
export function stanceOf({ severity, blocking }: Pick<Finding, "severity" | "blocking">, mode: Review["mode"]): string {
  if (blocking) return ", blocking";
  return mode === "self" && severity !== "question" ? ", not blocking" : "";
}

/** The facts that stand under a finding's title. */
export function tagsOf({ ruleId, confidence, evidenceKind, verdict }: Finding): string[] {
  return [
    ruleId,
    `confidence ${confidence}`,
    evidenceKind ?? "",
    verdict === "DOWNGRADED" ? "downgraded on verification" : "",
  ].filter(Boolean);
}

/** The labelled lines of a finding. A fix that only repeats the title is left out. */
export function fieldsOf({ trigger, impact, fix, title, source }: Finding): { label: string; text: string }[] {
  if (source === "precedent") return [];
  const fields = { Trigger: trigger, Impact: impact, Fix: fix === title ? "" : fix };
  return Object.entries(fields).flatMap(([label, text]) => (text ? { label, text } : []));
}

/** A suggestion beside its evidence, which is shown without the indentation of its first line. */
export function shownFix(suggestion: string): string {
  const indent = /^[ \t]*/.exec(suggestion)?.[0] ?? "";
  return suggestion.slice(indent.length).replaceAll(`\n${indent}`, "\n");
}

export function shortQuote(text: string): string {
  return clipAtWord(squeezeSpace(text.replace(/```(?:suggestion|\w{0,12}\n)?/g, "`")), MAX_QUOTE_LENGTH);
}

/** A finding as one plain message, for tools that show it on its line. */
export function plainMessage(finding: Finding): string {
  const { title, problem, quote, precedents, alsoAt = [] } = finding;
  return [
    title,
    problem,
    ...fieldsOf(finding).map(({ label, text }) => `${label}: ${text}`),
    finding.source === "precedent" && quote ? `"${shortQuote(quote.text)}"` : "",
    alsoAt.length > 0 ? `Also in ${plural(alsoAt.length, "other place")}.` : "",
    precedents.length > 0 ? `Asked before: ${precedents.join(" ")}` : "",
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** Where a format that needs a path puts a finding about the whole change: on the file that gained most. */
export function mainPath({ files }: Review): string {
  return files.toSorted((a, b) => (b.added ?? 0) - (a.added ?? 0))[0]?.path ?? ".";
}
