import { allAnswers } from "../../llm/failures.js";
import { plural } from "../../terminal/output.js";
import type { PassContext, PassResult } from "../pass.js";
import type { Check } from "../review.js";
import type { Candidate, Finds, Hunt } from "./find-candidates.js";
import { openReader, type Reader, type ReaderSetup } from "./investigate.js";
import type { Lens } from "./load-lenses.js";
import { chooseLenses, lensHunts, ruleHunts } from "./plan-hunts.js";
import type { Guide } from "./read-guides.js";
import { gapCandidates, type Intent, readIntent } from "./read-intent.js";
import { judgeCandidates, type Progress, runHunts } from "./run-round.js";
import type { Subject } from "./subjects.js";
import { trackFailures } from "./track-failures.js";

export interface ModelReviewSetup extends ReaderSetup {
  lenses: Lens[];
  lensesPerCall: number;
  style: boolean;
}

export interface ModelReview {
  result: PassResult;
  /** Absent when the intake failed or is pending. */
  intent?: Intent;
}

const MAX_DEEP_ROUNDS = 3;

/** Intake, finders, then verifiers. Deep repeats the last two on the dimensions that had hits. */
export async function reviewWithModel(
  context: PassContext,
  setup: ModelReviewSetup,
  guides: Guide[],
): Promise<ModelReview> {
  const reader = await openReader(context.change, context.files, setup);
  if (reader.parts.length === 0) {
    return { result: { skipped: [{ name: "model review", detail: "the change has no text to review" }] } };
  }
  const deep = context.mode === "deep";
  const failures = trackFailures();
  // A gate's result can vary between runs, and a prompt that showed it would not find its handoff answer again.
  const before = context.found.filter(({ source }) => source !== "gate");
  const progress: Progress = { reader, failures, style: setup.style, reported: before, refuted: [] };

  const intake = failures.each(
    [deep ? setup.lenses : undefined],
    () => "intake",
    (lenses) => readIntent(reader, lenses),
  );
  const lenses = chooseLenses(setup.lenses, context, deep ? (await intake)[0] : undefined);
  const planned = [
    ...lensHunts(reader, lenses.chosen, deep ? 1 : setup.lensesPerCall),
    ...ruleHunts(reader, context, guides),
  ];
  const hunts = failures.pending() ? [] : planned;
  const [[intent], finds] = await allAnswers([intake, runHunts(progress, hunts)]);
  const gaps = intent && context.mode !== "self" ? await gapCandidates(reader, intent) : [];
  const rounds = await settle(progress, [...candidatesOf(finds), ...gaps], deep ? lenses.chosen : undefined);

  const missing = failures.list();
  const read = intent ? [{ name: "intake, scope and intent", detail: describeReading(reader) }] : [];
  const result: PassResult = {
    findings: progress.reported.filter((finding) => !before.includes(finding)),
    withdrawn: before.filter((finding) => !progress.reported.includes(finding)),
    refuted: progress.refuted,
    ran: [...read, ...huntsRun(hunts, finds), ...rounds.ran],
    skipped: [...missing, ...lenses.skipped, ...reader.brief.cut, ...lookUpsNotRun(reader)],
    risks: [...(intent?.risks ?? []), ...rounds.risks],
    incomplete: missing.length > 0,
  };
  return { result, intent };
}

/** With `dimensions`, those that had hits hunt again, until a round adds nothing. */
async function settle(progress: Progress, first: Candidate[], dimensions?: Subject[]) {
  const { reader, failures } = progress;
  const ran: Check[] = [];
  let candidates = first;
  for (let round = 1; !failures.pending(); round++) {
    const { reported, refuted, hits } = await judgeCandidates(progress, candidates, dimensions !== undefined);
    if (failures.pending()) break;
    progress.reported = reported;
    progress.refuted.push(...refuted);
    const judged = `${plural(candidates.length, "candidate")} put to ${reader.model.nameOf("verifier")}, ${refuted.length} dropped`;
    ran.push({
      name: dimensions ? `round ${round}` : "verification",
      detail: candidates[0] ? judged : "no candidates",
    });

    const again = lensHunts(reader, dimensions ?? [], 1).filter(({ subjects, part }) =>
      hits.some((hit) => subjects.includes(hit.subject) && hit.part === part),
    );
    if (again.length === 0) break;
    if (round === MAX_DEEP_ROUNDS)
      return { ran, risks: ["The last round still found new faults, so there may be more."] };
    candidates = candidatesOf(await runHunts(progress, again));
  }
  return { ran, risks: [] };
}

function candidatesOf(finds: (Finds | undefined)[]): Candidate[] {
  return finds.flatMap((found) => found?.candidates ?? []);
}

/** A subject has run only when it has been answered for every part of the diff. */
function huntsRun(hunts: Hunt[], finds: (Finds | undefined)[]): Check[] {
  const unfinished = new Set(hunts.flatMap(({ subjects }, index) => (finds[index] ? [] : subjects)));
  const done = [...new Set(hunts.flatMap(({ subjects }) => subjects))].filter((subject) => !unfinished.has(subject));
  const ofProject = ["rule", "thread", "guide"].flatMap((kind) => {
    const count = done.filter(({ id, ofProject }) => ofProject && id.startsWith(kind)).length;
    return count > 0 ? plural(count, { rule: "mined rule", thread: "earlier thread" }[kind] ?? "guide part") : [];
  });
  const lenses = done
    .filter(({ ofProject }) => !ofProject)
    .map(({ id }) => {
      const notes = finds.flatMap((found) => found?.notes.get(id) ?? []);
      return { name: `lens ${id}`, detail: notes.length > 1 ? `all ${notes.length} parts` : notes.join("") };
    });
  return [
    ...lenses,
    ...(ofProject[0] ? [{ name: "the project's rules, by the model", detail: ofProject.join(", ") }] : []),
  ];
}

function describeReading({ model, files, parts, brief }: Reader): string {
  const split = parts.length > 1 ? ` in ${parts.length} parts` : "";
  const comments = brief.comments.size > 0 ? ` and ${plural(brief.comments.size, "existing comment")}` : "";
  return `${model.nameOf()} read ${plural(files.length, "file")}${split}${comments}`;
}

function lookUpsNotRun({ change, lookUpRounds }: Reader): Check[] {
  const head = change.snapshots?.head;
  const name = "following callers";
  if (!head) return [{ name, detail: "a bare diff has no repository to read or search" }];
  if (lookUpRounds === 0) return [{ name, detail: "review.lookUpRounds is 0" }];
  return head.search ? [] : [{ name, detail: "searching needs a local clone that holds the change's commits" }];
}
