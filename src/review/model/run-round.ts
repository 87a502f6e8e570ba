import { allAnswers } from "../../llm/failures.js";
import type { CostEstimate } from "../../llm/model.js";
import { plural } from "../../terminal/output.js";
import { blocks, type Finding, type Refuted } from "../review.js";
import type { ChangeReader } from "./change-reader.js";
import {
  type Background,
  type Candidate,
  type Finds,
  findCandidates,
  type Hunt,
  inquiryOf,
} from "./find-candidates.js";
import { firstThatFit } from "./fit-context.js";
import { questionOf, roundsOf } from "./investigate.js";
import { mergeFindings, type Settled } from "./merge-findings.js";
import type { Part } from "./present-diff.js";
import type { Failures } from "./track-failures.js";
import {
  type Hearing,
  headlineOf,
  nearestFirst,
  openDocket,
  planHearings,
  verifyCandidates,
} from "./verify-candidates.js";

/** A model's review as it stands. */
export interface ReviewState {
  reader: ChangeReader;
  failures: Failures;
  style: boolean;
  reported: Finding[];
  refuted: Refuted[];
  upheld: Candidate[];
}

/** The finds of each hunt, or undefined where it failed or is pending. */
export function runHunts(progress: ReviewState, hunts: Hunt[]): Promise<(Finds | undefined)[]> {
  const { reader, failures } = progress;
  return allAnswers(
    hunts.map((hunt) =>
      failures.one(
        nameOf(hunt) + whereIn(reader, hunt.part),
        findCandidates(reader, hunt, backgroundOf(progress, hunt)),
      ),
    ),
  );
}

/**
 * What the hunts will cost, with `others` more questions of their size. Where the model can look things up, one question
 * in four is taken to come back, as it did with strong models on small changes.
 */
export function estimateHunts(progress: ReviewState, hunts: Hunt[], others: number): CostEstimate {
  const { reader } = progress;
  const questions = hunts.map((hunt) => questionOf(reader, inquiryOf(reader, hunt, backgroundOf(progress, hunt))));
  const { calls, tokens } = reader.model.estimate(questions);
  if (calls === 0) return { calls, tokens };
  const all = Math.ceil((calls + others) * (roundsOf(reader) > 0 ? 1.25 : 1));
  return { calls: all, tokens: (tokens * all) / calls };
}

function backgroundOf({ reader, style, reported, refuted }: ReviewState, { part }: Hunt): Background {
  const known = [...reported.filter(({ source }) => source !== "precedent"), ...refuted].map(headlineOf);
  return { style, known: firstThatFit(nearestFirst(known, part), reader.room.known) };
}

/** Has the candidates verified, the blocking ones `twice` if asked, and settles them unless tasks are pending. */
export async function judgeCandidates(
  progress: ReviewState,
  candidates: Candidate[],
  twice: boolean,
): Promise<Settled | undefined> {
  const { reader, failures, style } = progress;
  const docket = openDocket(candidates, progress.reported);
  const cases = [...docket.candidates];
  const hear = async (hearings: Hearing[]) => {
    const name = ({ cases, part }: Hearing) =>
      `verification of ${plural(cases.length, "candidate")}${whereIn(reader, part)}`;
    const heard = await allAnswers(
      hearings.map((each) => failures.one(name(each), verifyCandidates(reader, docket, each))),
    );
    return heard.flatMap((rulings) => rulings ?? []);
  };

  const grave = cases.filter(([, { finding }]) => twice && finding.blocking);
  const rulings = await hear([...planHearings(reader, cases, "reach"), ...planHearings(reader, grave, "consequence")]);
  if (failures.pending()) return undefined;
  const raisedIds = rulings
    .filter(({ verdict, severity }) => verdict === "confirmed" && blocks(severity))
    .map(({ id }) => id);
  const raised = cases.filter(([id, { finding }]) => twice && !finding.blocking && raisedIds.includes(id));
  rulings.push(...(await hear(planHearings(reader, raised, "consequence"))));
  if (failures.pending()) return undefined;

  const settled = mergeFindings({ docket, rulings, comments: reader.preamble.comments, style });
  const unheard = cases.filter(([id]) => !rulings.some((ruling) => ruling.id === id));
  return { ...settled, reported: [...settled.reported, ...unheard.map(([, { finding }]) => asUnverified(finding))] };
}

/** A candidate whose verifier failed is neither lost nor trusted. */
function asUnverified(finding: Finding): Finding {
  const problem = `${finding.problem} No verifier has judged this; the finder rated it ${finding.severity}.`;
  return { ...finding, severity: "question", blocking: false, problem, evidenceKind: "not verified" };
}

function nameOf({ subjects }: Hunt): string {
  const lenses = subjects.filter(({ kind }) => kind === "lens").map(({ id }) => id);
  const names = [
    lenses.length > 0 && `lens ${lenses.join(", ")}`,
    lenses.length < subjects.length && "the project's rules",
  ];
  return names.filter(Boolean).join(" and ");
}

function whereIn({ parts }: ChangeReader, part: Part): string {
  const more = part.paths.length > 1 ? ` to ${part.paths.at(-1)}` : "";
  return parts.length > 1 ? ` in part ${parts.indexOf(part) + 1} (${part.paths[0]}${more})` : "";
}
