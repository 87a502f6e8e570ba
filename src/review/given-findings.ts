import { isAbsolute } from "node:path";
import { z } from "zod";
import type { Change } from "../change/change.js";
import { pathIn } from "../change/trusted-text.js";
import { groupBy } from "../collections.js";
import { filled, numeric, oneOf } from "../config/fields.js";
import { InputError, messageOf } from "../errors.js";
import { isCheckId } from "../skill/curation/silence.js";
import { plural } from "../terminal/output.js";
import { redactSecrets } from "../text/sanitise/redact-secrets.js";
import { SEVERITIES } from "../vocabulary.js";
import { newFinding, precedentsOf } from "./checks/new-finding.js";
import { loadLenses } from "./model/load-lenses.js";
import { locateQuote } from "./model/locate-quote.js";
import { mergeCause } from "./model/merge-findings.js";
import type { Pass, PassContext, PassResult } from "./pass.js";
import type { Finding } from "./review.js";

/** The id of a finding that names no rule. */
export const NO_RULE = "reviewer/own";

const MAX_FINDINGS = 1000;

/** A reviewer stands by what it reports, but nothing has tried to refute it. */
const CONFIDENCE = 80;

/** As the brief writes a place: `a.py:12` or `a.py:12-20`. */
const LINE_SUFFIX = /:(\d{1,9})(?:[-:]\d{1,9})?$/;

const optional = z
  .string()
  .nullish()
  .transform((text) => text?.trim() ?? "");

const givenSchema = z.object({
  /** Both are empty for the change as a whole. */
  path: optional,
  quote: optional,
  /** Only chooses among the places that have the quote. */
  line: numeric(z.number()).nullish(),
  title: filled,
  problem: filled,
  severity: oneOf(SEVERITIES),
  ruleId: optional,
  fix: optional,
});

/** What a reviewer found, in its own words and with no place checked yet. */
export type GivenFinding = z.infer<typeof givenSchema>;

export function parseFindings(text: string, file: string): GivenFinding[] {
  const mistake = (problem: string) => new InputError(`${file}: ${problem}. Correct it and run the command again.`);
  let data: { findings?: unknown } | null;
  try {
    // Models put a Markdown fence around JSON even in a file.
    data = JSON.parse(text.trim().replace(/^```(?:json)?|```$/gi, ""));
  } catch (error) {
    throw mistake(`it is not JSON (${messageOf(error).replace(/\s+/g, " ")})`);
  }
  const list = Array.isArray(data) ? data : data?.findings;
  if (!Array.isArray(list)) throw mistake('expected { "findings": [...] }');
  if (list.length > MAX_FINDINGS) throw mistake(`it is over the limit of ${plural(MAX_FINDINGS, "finding")}`);
  return list.map((entry, index) => {
    const { data: finding, error } = givenSchema.safeParse(entry);
    if (finding) return finding;
    const [{ path, message }] = error.issues as [z.core.$ZodIssue];
    throw mistake([`finding ${index + 1}`, ...path, message].join(": "));
  });
}

/** Finds the lines and the precedents of a reviewer's findings, and merges them with what the checks found. */
export function givenFindingsPass(given: GivenFinding[], warn: (text: string) => void): Pass {
  const name = "the reviewer's findings";
  async function run(context: PassContext): Promise<PassResult> {
    const placed: Finding[] = [];
    const lenses = new Set(loadLenses().map(({ id }) => id));
    for (const each of given) {
      const ruleId = spellId(each.ruleId, context, lenses);
      const isKnown = !ruleId || isCheckId(ruleId) || context.rules.some(({ rule }) => rule.id === ruleId);
      if (context.isRejected({ ruleId: ruleId || NO_RULE })) {
        warn(`"${each.title}" is left out: the team has silenced ${ruleId || NO_RULE}.`);
        continue;
      }
      if (!isKnown) warn(`"${each.title}": no rule that applies has the id ${ruleId}, so it gets no precedents.`);
      placed.push(await placeFinding({ ...each, ruleId }, context, warn));
    }
    const causes = [...groupBy([...placed, ...context.found], causeOf).values()].filter((findings) =>
      findings.some((finding) => placed.includes(finding)),
    );
    return {
      findings: causes.map(mergeCause),
      withdrawn: causes.flat(),
      ran: [{ name, detail: `${given.length} given, ${placed.filter(({ line }) => line).length} placed on a line` }],
    };
  }
  return { name, usesModel: true, run };
}

/** An agent copies an id from the brief with its backticks, in its own letter case, or a lens's without the prefix. */
function spellId(typed: string, { rules }: PassContext, lenses: Set<string>): string {
  const bare = typed.replaceAll("`", "").trim();
  const lower = bare.toLowerCase();
  const named = rules.find(({ rule }) => rule.id.toLowerCase() === lower);
  return named?.rule.id ?? (lenses.has(lower) ? `lens/${lower}` : bare);
}

/** Two findings are one when they raise the same rule on the same line. Without a rule, their titles must agree too. */
function causeOf({ ruleId, path, line, title, source, skill }: Finding): string {
  return JSON.stringify([ruleId, path, line, source === "model" && !(skill && (line || !path)) && title]);
}

export async function placeFinding(
  given: GivenFinding,
  { change, rules }: Pick<PassContext, "change" | "rules">,
  warn?: (text: string) => void,
): Promise<Finding> {
  const { quote, ruleId, title, problem, fix } = given;
  const [suffix = "", line = 0] = LINE_SUFFIX.exec(given.path) ?? [];
  const path = spellPath(given.path.slice(0, given.path.length - suffix.length), change);
  const claim = { path, quote, line: given.line ?? Number(line) };
  const { misquoted, ...place } = await locateQuote(claim, change.files, change.snapshots?.head);
  const lost = place.path === null && Boolean(quote || given.path);
  const doubt = doubtOf(given, place, misquoted);
  if (doubt) warn?.(`"${title}": ${doubt}.`);
  else if (claim.line && !quote) warn?.(`"${title}" has no quote, so it is not placed on line ${claim.line}.`);

  const cited = rules.find(({ rule }) => rule.id === ruleId);
  return newFinding({
    ruleId: ruleId || NO_RULE,
    // What rests on code that is not there must not fail a build.
    severity: lost && quote ? "question" : given.severity,
    ...place,
    title: redactSecrets(title),
    problem: redactSecrets(doubt ? `${problem} Note that ${doubt}.` : problem),
    evidence: place.evidence || redactSecrets(quote),
    impact: cited?.rule.why ?? "",
    fix: redactSecrets(fix),
    confidence: CONFIDENCE,
    evidenceKind: "as the reviewer reported it",
    source: "model",
    precedents: [],
    ...(cited && {
      ...precedentsOf(cited.rule, place.path, `${title} ${quote}`),
      skill: cited.skill.name,
      concern: cited.rule.concern,
    }),
  });
}

function doubtOf({ path, quote }: GivenFinding, place: Pick<Finding, "path" | "line">, misquoted: boolean) {
  if (!quote) return path && place.path === null ? `\`${path}\` is not in the change` : undefined;
  if (place.path === null) return `the quoted code is not in the change${path && `, in \`${path}\` or elsewhere`}`;
  if (misquoted) return `the quoted code is in \`${place.path}\`${path && `, not in \`${path}\``}`;
  return place.line === null ? "the quoted code is not among the changed lines" : undefined;
}

/** An agent may give the path as its tools have it, as the diff's header does, or from a folder further down. */
function spellPath(typed: string, { files, checkout }: Change): string {
  const path = isAbsolute(typed) ? pathIn(checkout ?? ".", typed) : typed;
  if (files.some((file) => file.path === path)) return path;
  const bare = path.replace(/^[ab]\//, "");
  const [only, another] = files.filter((file) => `/${file.path}`.endsWith(`/${bare}`));
  return only && !another ? only.path : bare;
}
