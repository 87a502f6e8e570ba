import { allAnswers } from "../../llm/failures.js";
import { rulesSetAside } from "../../skill/describe-rule.js";
import { plural } from "../../terminal/output.js";
import { clip, clipList } from "../../text/clip.js";
import type { PassContext, PassResult } from "../pass.js";
import type { ReportedCheck } from "../review.js";
import { type ChangeReader, openChangeReader, type ReaderSetup } from "./change-reader.js";
import type { Candidate, Finds, Hunt } from "./find-candidates.js";
import type { Lens } from "./load-lenses.js";
import type { LookUp } from "./look-up.js";
import { briefedHunts, chooseLenses, lensHunts, ruleHunts } from "./plan-hunts.js";
import type { Guide } from "./read-guides.js";
import { gapCandidates, type Intent, readIntent } from "./read-intent.js";
import { estimateHunts, judgeCandidates, type ReviewState, runHunts } from "./run-round.js";
import type { Subject } from "./subjects.js";
import { trackFailures } from "./track-failures.js";

export interface ModelReviewSetup extends ReaderSetup {
  lenses: Lens[];
  lensesPerCall?: number;
  style: boolean;
}

export interface ModelReview {
  result: PassResult;
  /** Absent in standard mode, and when the intake failed or is pending. */
  intent?: Intent;
  /** The titles of the intake's gaps that a verifier upheld. Absent when the review is incomplete. */
  gaps?: string[];
}

const MAX_DEEP_ROUNDS = 3;
const MAX_REJECTED_SHOWN = 10;
const SELF_LENSES_PER_CALL = 4;

/** Finders, then verifiers. Self and deep start with an intake, and deep hunts again on the dimensions that had hits. */
export async function reviewWithModel(
  context: PassContext,
  setup: ModelReviewSetup,
  guides: Guide[],
): Promise<ModelReview> {
  const lean = context.mode === "standard";
  const reader = await openChangeReader(context.change, context.files, { ...setup, lean });
  if (reader.parts.length === 0) {
    return { result: { skipped: [{ name: "model review", detail: "the change has no text to review" }] } };
  }
  reader.preamble.data.rejectedRules = rejectedTitles(context);
  const deep = context.mode === "deep";
  const failures = trackFailures();
  // A gate's result can vary between runs, and a prompt that showed it would not find its handoff answer again.
  const before = context.found.filter(({ source }) => source !== "gate");
  const progress: ReviewState = { reader, failures, style: setup.style, reported: before, refuted: [], upheld: [] };

  const huntsFor = (chosen: Subject[]) =>
    lean
      ? briefedHunts(reader, context, chosen, setup.lensesPerCall)
      : [
          ...lensHunts(reader, chosen, deep ? 1 : (setup.lensesPerCall ?? SELF_LENSES_PER_CALL)),
          ...ruleHunts(reader, context, guides),
        ];
  const besides = (lean ? 0 : intakeCalls(reader)) + verifierCalls(reader, deep);
  const estimate = estimateHunts(progress, huntsFor(chooseLenses(setup.lenses, context).chosen), besides);
  reader.model.announce(deep ? "The review's first round" : "Reviewing", estimate);

  // Only deep's finders wait for the intake, which chooses their dimensions.
  const intake = lean ? undefined : failures.one("intake", readIntent(reader, deep ? setup.lenses : undefined));
  const plan = deep ? await intake : undefined;
  const lenses = chooseLenses(setup.lenses, context, plan);
  remember(progress, [plan]);
  const hunts = failures.pending() ? [] : huntsFor(lenses.chosen);
  const [intent, finds] = await allAnswers([intake, runHunts(progress, hunts)]);
  remember(progress, [...finds, intent]);
  const gaps = intent ? await gapCandidates(reader, intent) : [];
  const rounds = await settle(progress, [...candidatesOf(finds), ...gaps], deep ? lenses.chosen : undefined);

  const missing = failures.list();
  const complete = missing.length === 0;
  const notes = notesOf(hunts, finds);
  if (complete) answerThreads(progress, notes);
  const result: PassResult = {
    findings: progress.reported.filter((finding) => !before.includes(finding)),
    withdrawn: before.filter((finding) => !progress.reported.includes(finding)),
    refuted: progress.refuted,
    ran: [...(intent ? [intakeCheck(reader)] : []), ...subjectChecks(notes), ...rounds.ran],
    skipped: [...missing, ...lenses.skipped, ...reader.preamble.cut, ...lookUpsNotRun(reader)],
    risks: [...(intent?.risks ?? []), ...rounds.risks],
    incomplete: !complete,
  };
  const upheld = gaps.filter((gap) => progress.upheld.includes(gap)).map(({ finding }) => finding.title);
  return { result, intent, gaps: complete ? upheld : undefined };
}

/** With `dimensions`, those that had hits hunt again, until a round adds nothing. */
async function settle(progress: ReviewState, first: Candidate[], dimensions?: Subject[]) {
  const { reader, failures } = progress;
  const ran: ReportedCheck[] = [];
  let candidates = first;
  for (let round = 1; !failures.pending(); round++) {
    const settled = await judgeCandidates(progress, candidates, dimensions !== undefined);
    if (!settled) break;
    progress.reported = settled.reported;
    progress.refuted.push(...settled.refuted);
    progress.upheld.push(...settled.upheld);
    const judged = `${settled.upheld.length} of ${plural(candidates.length, "candidate")} upheld`;
    const detail = candidates.length > 0 ? `${judged}, with ${reader.model.nameOf("verifier")}` : "no candidates";
    ran.push({ name: dimensions ? `round ${round}` : "verification", detail });

    const again = lensHunts(reader, dimensions ?? [], 1).filter(({ subjects, part }) =>
      settled.hits.some((hit) => subjects.includes(hit.subject) && hit.part === part),
    );
    if (again.length === 0) break;
    if (round === MAX_DEEP_ROUNDS)
      return { ran, risks: ["The last round still found new faults, so there may be more."] };
    reader.model.announce(`Round ${round + 1}`, estimateHunts(progress, again, verifierCalls(reader, true)));
    const finds = await runHunts(progress, again);
    remember(progress, finds);
    candidates = candidatesOf(finds);
  }
  return { ran, risks: [] };
}

/** A lens would otherwise raise them again under its own name. */
function rejectedTitles({ skills, isRejected }: PassContext): string[] {
  const titles = skills
    .flatMap((skill) => rulesSetAside(skill, "rejected"))
    .filter(({ id }) => isRejected({ ruleId: id }))
    .map(({ title }) => clip(title, 160));
  return [...new Set(titles)].slice(0, MAX_REJECTED_SHOWN);
}

/** A diff of several parts is explained part by part first. */
function intakeCalls({ parts }: ChangeReader): number {
  return parts.length > 1 ? parts.length + 1 : 1;
}

function verifierCalls({ parts }: ChangeReader, deep: boolean): number {
  return parts.length * (deep ? 2 : 1);
}

/** Only between stages: within one, the order of the answers would change the questions. */
function remember({ reader }: ReviewState, answers: ({ lookedUp: LookUp[] } | undefined)[]): void {
  reader.lookedUp = [...reader.lookedUp, ...answers.flatMap((answer) => answer?.lookedUp ?? [])];
}

function candidatesOf(finds: (Finds | undefined)[]): Candidate[] {
  return finds.flatMap((found) => found?.candidates ?? []);
}

/** "Does this earlier feedback apply?" is no longer open: the model has made a finding of it, or has not. */
function answerThreads(progress: ReviewState, notes: Map<Subject, string[]>): void {
  for (const [subject, [note = "", ...more]] of notes) {
    const { question } = subject;
    if (!question || !progress.reported.includes(question)) continue;
    progress.reported = progress.reported.filter((finding) => finding !== question);
    if (progress.upheld.some((candidate) => candidate.subject === subject)) continue;
    const { ruleId, path, line, title, precedents } = question;
    const reason = `The model upheld nothing from ${precedents.join(", ")}${more.length > 0 ? "." : `: ${note}`}`;
    progress.refuted.push({ ruleId, path, line, title, reason });
  }
}

/** What the finders said of each subject, one note a part. A subject that lacks an answer for any part is left out. */
function notesOf(hunts: Hunt[], finds: (Finds | undefined)[]): Map<Subject, string[]> {
  const notes = new Map<Subject, string[]>();
  for (const [index, { subjects }] of hunts.entries()) {
    for (const subject of subjects) {
      notes.set(subject, [...(notes.get(subject) ?? []), finds[index]?.notes.get(subject.id) ?? ""]);
    }
  }
  return new Map([...notes].filter(([, each]) => each.every(Boolean)));
}

const NOUNS = { rule: "mined rule", thread: "earlier thread", guide: "guide section" };

function subjectChecks(notes: Map<Subject, string[]>): ReportedCheck[] {
  const lenses = [...notes]
    .filter(([{ kind }]) => kind === "lens")
    .map(([{ id }, each]) => ({
      name: `lens ${id}`,
      detail: each.length > 1 ? `all ${each.length} parts` : each.join(),
    }));
  const counts = Object.entries(NOUNS).flatMap(([kind, noun]) => {
    const { length } = [...notes.keys()].filter((subject) => subject.kind === kind);
    return length > 0 ? plural(length, noun) : [];
  });
  return counts.length > 0
    ? [...lenses, { name: "the project's rules, by the model", detail: counts.join(", ") }]
    : lenses;
}

function intakeCheck({ model, files, parts, preamble }: ChangeReader): ReportedCheck {
  const split = parts.length > 1 ? ` in ${parts.length} parts` : "";
  const comments = preamble.comments.size > 0 ? ` and ${plural(preamble.comments.size, "existing comment")}` : "";
  const detail = `${plural(files.length, "file")}${split}${comments}, with ${model.nameOf()}`;
  return { name: "intake, scope and intent", detail };
}

function lookUpsNotRun({ change, lookUpRounds, unsearched }: ChangeReader): ReportedCheck[] {
  const head = change.snapshots?.head;
  const name = "following callers";
  if (!head) return [{ name, detail: "a bare diff has no repository to read or search" }];
  if (lookUpRounds === 0) return [{ name, detail: "review.lookUpRounds is 0" }];
  if (unsearched.length > 0) return [{ name, detail: `the uses of ${clipList(unsearched)} did not fit` }];
  return head.search ? [] : [{ name, detail: "searching needs a local clone that holds the change's commits" }];
}
