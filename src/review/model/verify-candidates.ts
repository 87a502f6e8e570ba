import { z } from "zod";
import { oneOf } from "../../config/fields.js";
import { SEVERITIES } from "../../vocabulary.js";
import type { Finding } from "../review.js";
import type { ChangeReader } from "./change-reader.js";
import { type Candidate, sentence, unaccounted } from "./find-candidates.js";
import { clipRow, firstThatFit, groupToFit, tokensOfRows } from "./fit-context.js";
import { investigate } from "./investigate.js";
import { passOn } from "./look-up.js";
import { excerptOf, type Part } from "./present-diff.js";

const rulingSchema = z.object({
  id: z.string(),
  reason: sentence,
  trigger: z.string().trim(),
  evidence: oneOf(["traced", "inferred"]),
  pureStyle: z.boolean(),
  sameAs: z.string().trim(),
  verdict: oneOf(["confirmed", "downgraded", "question", "drop"]),
  severity: oneOf(SEVERITIES),
  confidence: z.number().int().min(0).max(100),
});
export type Ruling = z.infer<typeof rulingSchema>;

/** The first verifier asks whether the fault can happen. Deep's second asks whether it is a fault, and how grave. */
export type Angle = "reach" | "consequence";

/** The candidates and the findings of a round, under the ids by which a verifier can call two of them the same. */
export interface Docket {
  candidates: Map<string, Candidate>;
  reported: Map<string, Finding>;
}

/** One question to a verifier. */
export interface Hearing {
  angle: Angle;
  part: Part;
  cases: [id: string, candidate: Candidate][];
}

/** More would each get less thought. */
const MAX_CASES = 15;

/** Candidates stand in the order of their places, so that those with one cause meet in one question. */
export function openDocket(candidates: Candidate[], reported: Finding[]): Docket {
  const sorted = candidates.toSorted(({ finding: a }, { finding: b }) => {
    const [left, right] = [a.path ?? "", b.path ?? ""];
    return Number(left > right) - Number(left < right) || (a.line ?? 0) - (b.line ?? 0);
  });
  return {
    candidates: new Map(sorted.map((candidate, index) => [`candidate-${index + 1}`, candidate])),
    reported: new Map(reported.map((finding, index) => [`reported-${index + 1}`, finding])),
  };
}

export function planHearings({ parts, room }: ChangeReader, cases: Hearing["cases"], angle: Angle): Hearing[] {
  const size = ([id, candidate]: Hearing["cases"][number]) =>
    tokensOfRows([caseOf(id, candidate), ...basisOf([candidate])]);
  return parts.flatMap((part) => {
    const ofPart = cases.filter(([, candidate]) => candidate.part === part);
    const evenShare = Math.ceil(ofPart.length / Math.ceil(ofPart.length / MAX_CASES));
    return groupToFit(ofPart, size, room.subjects, evenShare).map((batch) => ({ angle, part, cases: batch }));
  });
}

export async function verifyCandidates(reader: ChangeReader, docket: Docket, hearing: Hearing): Promise<Ruling[]> {
  const { angle, part, cases } = hearing;
  const shown = cases.map(([id, candidate]) => caseOf(id, candidate));
  const candidates = cases.map(([, candidate]) => candidate);
  const elsewhere = [...docket.candidates].filter(([, candidate]) => !candidates.includes(candidate));
  const others = [...docket.reported, ...elsewhere.map(([id, { finding }]) => [id, finding] as const)];
  const headlines = others.map(([id, finding]) => ({ id, ...headlineOf(finding) }));
  const lookUps = [...candidates.flatMap(({ lookedUp }) => lookedUp), ...reader.lookedUp];
  const share = cases.length / docket.candidates.size;
  const excerptRoom = reader.excerptRoom * share;
  const isWhole = tokensOfRows(part.rows) <= excerptRoom;
  const { answer } = await investigate(reader, {
    template: "review/verify",
    tier: "verifier",
    values: { [angle]: true },
    data: {
      candidates: shown,
      projectAsks: basisOf(candidates),
      others: firstThatFit(nearestFirst(headlines, part), reader.room.known),
    },
    part,
    excerpt: isWhole
      ? undefined
      : excerptOf(
          part,
          candidates.map(({ finding }) => finding),
          excerptRoom,
        ),
    lookedUp: passOn(lookUps, (reader.room.lookUps / 2) * (reader.lean ? share : 1)),
    schema: z.object({ rulings: z.array(rulingSchema.extend({ id: z.enum(shown.map(({ id }) => id)) })) }),
    check: ({ rulings }) => unaccounted("rulings", shown, (id) => rulings.some((ruling) => ruling.id === id)),
  });
  return shown.flatMap(({ id }) => answer.rulings.find((ruling) => ruling.id === id) ?? []);
}

export function headlineOf({ path, line, title }: Pick<Finding, "path" | "line" | "title">) {
  return { path, line, title: clipRow(title) };
}

export function nearestFirst<T extends { path: string | null }>(items: T[], { paths }: Part): T[] {
  const isNear = ({ path }: T) => Number(path !== null && paths.includes(path));
  return items.toSorted((a, b) => isNear(b) - isNear(a));
}

function caseOf(id: string, { finding, subject, misquoted }: Candidate) {
  const { severity, evidence, problem, trigger, impact, fix } = finding;
  const warning = misquoted ? "the code that the finder quoted is not in the file that it named" : undefined;
  return {
    id,
    subject: subject.id,
    ...headlineOf(finding),
    severity,
    evidence,
    warning,
    problem,
    trigger,
    impact,
    fix,
  };
}

function basisOf(candidates: Candidate[]): unknown[] {
  const subjects = new Set(candidates.map(({ subject }) => subject));
  return [...subjects].filter(({ kind }) => kind !== "lens").flatMap(({ rows, basis }) => basis ?? rows);
}
