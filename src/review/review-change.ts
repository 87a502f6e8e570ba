import type { ReviewSettings } from "../config/review-settings.js";
import { IncompleteError } from "../errors.js";
import type { Skill } from "../skill/skill-schema.js";
import type { Store } from "../store/open-store.js";
import { SEVERITIES } from "../vocabulary.js";
import type { Change } from "./change.js";
import type { Pass, PassContext, PassResult } from "./pass.js";
import type { Finding, Mode, Review } from "./review.js";

export interface ReviewRequest {
  change: Change;
  /** The skills on offer; the change's paths, title and labels choose among them. */
  skills: Skill[];
  mode?: Mode;
  settings?: Partial<ReviewSettings>;
  /** Without it, the search for similar past feedback is listed as skipped. */
  store?: Store;
  /** Run in order after the built-in passes: gates, and the passes of a model. */
  passes?: Pass[];
}

export async function reviewChange({ change, skills, mode = "standard", passes = [] }: ReviewRequest): Promise<Review> {
  const files = change.files.filter((file) => !file.skipped);
  const rules = skills.flatMap((skill) => skill.rules.map((rule) => ({ rule, skill })));
  let found: Finding[] = [];
  const results: PassResult[] = [];
  for (const pass of passes) {
    const result = await runPass(pass, { change, mode, files, skills, rules, found });
    found = [...found.filter((finding) => !result.withdrawn?.includes(finding)), ...(result.findings ?? [])];
    results.push(result);
  }
  found.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  return {
    target: change.target,
    mode,
    complete: !results.some((result) => result.incomplete),
    files: change.files.map(({ path, status, added, deleted, skipped }) => ({ path, status, added, deleted, skipped })),
    skills: skills.map((skill) => skill.name),
    findings: found.filter((finding) => finding.severity !== "question"),
    questions: found.filter((finding) => finding.severity === "question"),
    refuted: results.flatMap((result) => result.refuted ?? []),
    checklist: [],
    checks: { ran: results.flatMap((r) => r.ran ?? []), skipped: results.flatMap((r) => r.skipped ?? []) },
    sections: results.flatMap((result) => result.sections ?? []),
    risks: results.flatMap((result) => result.risks ?? []),
    summary: results.findLast((result) => result.summary)?.summary ?? "",
  };
}

async function runPass(pass: Pass, context: PassContext): Promise<PassResult> {
  try {
    return await pass.run(context);
  } catch (error) {
    if (!(error instanceof IncompleteError)) throw error;
    return { incomplete: true, skipped: [{ name: pass.name, detail: error.message }] };
  }
}
