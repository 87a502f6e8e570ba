import type { Change, ChangedFile } from "../change/change.js";
import { joinSeries } from "../change/diff/join-series.js";
import { markSkipped } from "../change/diff/mark-skipped.js";
import { readSource, type SourceFile } from "../change/source/read-source.js";
import type { ReviewSettings } from "../config/review-settings.js";
import { asExpected, codeOf, IncompleteError } from "../errors.js";
import { AnswersPending } from "../llm/failures.js";
import { silencer } from "../skill/curation/silence.js";
import type { Skill } from "../skill/skill-schema.js";
import type { Store } from "../store/open-store.js";
import { plural } from "../terminal/output.js";
import { severityRank } from "../vocabulary.js";
import { applyDetectors } from "./checks/apply-detectors.js";
import { checkCompanions } from "./checks/check-companions.js";
import { checkProtectedPaths } from "./checks/check-protected-paths.js";
import { checkTorchLoad } from "./checks/check-torch-load.js";
import { recallFeedback } from "./checks/recall-feedback.js";
import { mostWanted } from "./most-wanted.js";
import type { Pass, PassContext, PassResult } from "./pass.js";
import type { PrecedentSearch } from "./precedents/similar-feedback.js";
import { type Finding, type Mode, type Review, STANDING_RISKS } from "./review.js";
import { checklistOf, orderRules, routeSkills } from "./route-skills.js";
import { waiveFindings } from "./waive-findings.js";

export interface ReviewRequest {
  change: Change;
  /** The skills on offer; the change's paths, title and labels choose among them. */
  skills: Skill[];
  /** False applies every one of `skills`. */
  route?: boolean;
  /** Checks and lenses that the team has silenced, besides what the skills say. */
  rejected?: string[];
  mode?: Mode;
  settings?: Partial<ReviewSettings>;
  /** Without it, the search for similar past feedback is listed as skipped. */
  store?: Store;
  /** Narrows that search. */
  similar?: PrecedentSearch;
  /** Run in order after the built-in passes: gates, and the passes of a model. */
  passes?: Pass[];
  /** Runs only `passes`, for a report that explains the change and judges nothing. */
  explain?: boolean;
  /** Keeps this many findings and questions together: those that the maintainers would most want. */
  maxFindings?: number;
}

const SIMILAR = "similar past feedback";

const MAX_AREAS = 3;

/** What the first pass of a review is given. */
export async function contextOf(request: ReviewRequest): Promise<PassContext> {
  const { mode = "standard", route = true } = request;
  const change = { ...request.change, files: await markSkipped(request.change, request.settings?.ignorePaths ?? []) };
  const files = change.files.filter((file) => !file.skipped);
  const skills = route ? routeSkills(request.skills, change) : request.skills;
  const isRejected = silencer(skills, request.rejected);
  const rules = orderRules(skills, change, files).filter(({ rule }) => !isRejected({ ruleId: rule.id }));
  return { change, mode, files, skills, rules, isRejected, found: [] };
}

export async function reviewChange(request: ReviewRequest): Promise<Review> {
  const { explain = false, passes: extra = [] } = request;
  const context = await contextOf(request);
  const { change, mode, skills } = context;

  const results = explain ? [] : [coverage(context, request.skills, extra)];
  for (const pass of explain ? extra : [...(await builtInPasses(change, request)), ...extra]) {
    const result = await runPass(pass, { ...context });
    context.found = [
      ...context.found.filter((finding) => !result.withdrawn?.includes(finding)),
      ...(result.findings ?? []).filter((finding) => !context.isRejected(finding)),
    ];
    results.push(result);
  }

  const { waivers, notices, ...standing } = await waiveFindings(context);
  const { kept, omitted } = mostWanted(standing.found, context.rules, request.maxFindings ?? Infinity);
  const found = gravestFirst([...kept, ...notices.filter((notice) => !context.isRejected(notice))], change);
  return {
    target: change.target,
    mode,
    ...(explain && { explanation: true }),
    complete: !results.some((result) => result.incomplete),
    files: change.files.map(({ path, status, added, deleted, skipped }) => ({ path, status, added, deleted, skipped })),
    skills: skills.map((skill) => skill.name),
    findings: found.filter((finding) => finding.severity !== "question"),
    questions: found.filter((finding) => finding.severity === "question"),
    ...(omitted.length > 0 && { omitted }),
    waivers,
    refuted: results.flatMap((result) => result.refuted ?? []),
    checklist: explain ? [] : checklistOf(context),
    checks: { ran: results.flatMap((r) => r.ran ?? []), skipped: results.flatMap((r) => r.skipped ?? []) },
    sections: results.flatMap((result) => result.sections ?? []),
    risks: results.flatMap((result) => result.risks ?? []),
    summary: results.findLast((result) => result.summary)?.summary ?? describeChange(change),
  };
}

async function runPass(pass: Pass, context: PassContext): Promise<PassResult> {
  try {
    return await pass.run(context);
  } catch (error) {
    if (!(error instanceof IncompleteError)) throw error;
    const waits = error instanceof AnswersPending && { tasks: error.tasks };
    return { incomplete: true, skipped: [{ name: pass.name, detail: error.message, ...waits }] };
  }
}

/** Findings of one severity stand as the diff is read, after those about the whole change. */
function gravestFirst(findings: Finding[], { files }: Change): Finding[] {
  const order = new Map<string | null, number>(files.map(({ path }, index) => [path, index]));
  const fileOf = ({ path }: Finding) => order.get(path) ?? -1;
  return findings.toSorted(
    (a, b) =>
      severityRank(a.severity) - severityRank(b.severity) || fileOf(a) - fileOf(b) || (a.line ?? 0) - (b.line ?? 0),
  );
}

/** What this review cannot see, whatever it finds. */
function coverage({ change, files, skills }: PassContext, offered: Skill[], passes: Pass[]): PassResult {
  const result = { skipped: [], risks: [] } as Required<Pick<PassResult, "skipped" | "risks">>;
  if (skills.length === 0) {
    result.skipped.push({ name: "mined rules", detail: whyNoSkill(offered) });
    result.risks.push(STANDING_RISKS.noRules);
  }
  if (!passes.some((pass) => pass.usesModel)) {
    result.skipped.push({ name: "model review", detail: "no model was asked; choose one with --llm" });
    result.risks.push(STANDING_RISKS.noModel);
  }
  const unread = change.files.length - files.length;
  if (unread > 0) result.risks.push(`The content of ${plural(unread, "skipped file")} was not reviewed.`);
  return result;
}

export function whyNoSkill(offered: Skill[]): string {
  if (offered.length === 0) return "there are no skills; run precedent mine, or name their folder with --skills";
  const categories = offered.map(({ category }) => category).join(", ");
  return `the paths, title and labels select none of ${categories}; choose with --category`;
}

/** All that needs no model. */
async function builtInPasses(change: Change, { settings, store, similar }: ReviewRequest): Promise<Pass[]> {
  const sources = await readSources(change);
  const skipped = new Set(change.files.filter((file) => file.skipped).map(({ path }) => path));
  const reviewed = sources.filter(({ path }) => !skipped.has(path));
  const recall = async (context: PassContext) => {
    if (!store) return { skipped: [{ name: SIMILAR, detail: "there is no database; run precedent sync or import" }] };
    try {
      return await recallFeedback(context, store, similar);
    } catch (error) {
      const failure = codeOf(error).startsWith("SQLITE_") && asExpected(error);
      if (!failure) throw error;
      return { skipped: [{ name: SIMILAR, detail: failure.message }] };
    }
  };
  return [
    { name: "detectors", run: (context) => applyDetectors(context, reviewed) },
    // Also on files that call themselves generated, or one comment would switch the check off.
    { name: "torch.load", run: (context) => checkTorchLoad(context, sources) },
    { name: "companions", run: checkCompanions },
    { name: "protected paths", run: (context) => checkProtectedPaths(context, settings?.protectedPaths ?? []) },
    { name: SIMILAR, run: recall },
  ];
}

/** Whole files are read only from a checkout: over the network they would cost a request each. */
function readSources({ files, snapshots, checkout }: Change): Promise<SourceFile[]> {
  const readable = joinSeries(files).filter(({ status, hunks, skipped, path }) => {
    return status !== "deleted" && hunks.length > 0 && (!skipped || (skipped !== "oversized" && path.endsWith(".py")));
  });
  return Promise.all(
    readable.map(async (file) => {
      const whole = checkout && file.status !== "added" ? await snapshots?.head.read(file.path) : undefined;
      return readSource(file, whole);
    }),
  );
}

/** What can be said of a change without understanding it: its size, and where most of it is. */
function describeChange({ title, files, commitMessages = [] }: Change): string {
  if (files.length === 0) return "The change is empty.";
  const total = (side: "added" | "deleted") => files.reduce((sum, file) => sum + (file[side] ?? 0), 0);
  const statuses = (["added", "deleted", "renamed"] as const).flatMap((status) => {
    const count = files.filter((file) => file.status === status).length;
    return count > 0 ? `${count} ${status === "added" ? "new" : status}` : [];
  });
  const kinds = statuses.length > 0 ? ` (${statuses.join(", ")})` : "";
  const size = `${plural(files.length, "file")}${kinds}, +${total("added")} -${total("deleted")}`;
  const extent = `${size}, ${areasOf(files)}.`;
  if (commitMessages.length > 1) return `${commitMessages.length} commits change ${extent}`;
  return title ? `"${title}" changes ${extent}` : extent;
}

function areasOf(files: ChangedFile[]): string {
  const weights = new Map<string, number>();
  for (const { path, added, deleted } of files) {
    const area = files.length <= MAX_AREAS ? path : path.slice(0, path.lastIndexOf("/") + 1) || path;
    weights.set(area, (weights.get(area) ?? 0) + (added ?? 0) + (deleted ?? 0));
  }
  const areas = [...weights]
    .sort((a, b) => b[1] - a[1])
    .slice(0, MAX_AREAS)
    .map(([area]) => `\`${area}\``);
  return `${weights.size > MAX_AREAS ? "mostly in" : "in"} ${areas.join(", ")}`;
}
