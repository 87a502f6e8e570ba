import { z } from "zod";
import { oneOf } from "../../config/fields.js";
import { SEVERITIES } from "../../vocabulary.js";
import { blocks, type Finding } from "../review.js";
import type { ChangeReader } from "./change-reader.js";
import { type Inquiry, investigate } from "./investigate.js";
import { locateQuote } from "./locate-quote.js";
import { type LookUp, passOn } from "./look-up.js";
import type { Part } from "./present-diff.js";
import type { Subject } from "./subjects.js";

export const sentence = z.string().trim().min(1);

/** The ids are part of the schema, so a back end that enforces it can neither pass over a subject nor invent one. */
function answerSchema(subjects: Subject[]) {
  const ids = subjects.map(({ id }) => id);
  return z.object({
    checked: z.object(Object.fromEntries(ids.map((id) => [id, z.string().trim()]))),
    findings: z.array(
      z.object({
        subject: z.enum(ids),
        path: z.string(),
        quote: z.string(),
        line: z.number().int(),
        title: sentence,
        problem: sentence,
        trigger: z.string().trim(),
        impact: sentence,
        fix: sentence,
        severity: oneOf(SEVERITIES),
      }),
    ),
  });
}
type Answer = z.infer<ReturnType<typeof answerSchema>>;

/** A finding that no verifier has judged yet. */
export interface Candidate {
  finding: Finding;
  subject: Subject;
  part: Part;
  misquoted: boolean;
  lookedUp: LookUp[];
}

/** One question to a finder. */
export interface Hunt {
  kind: "lenses" | "rules";
  subjects: Subject[];
  part: Part;
}

export interface Finds {
  candidates: Candidate[];
  /** What the finder says that it examined, by the subject's id. */
  notes: Map<string, string>;
  lookedUp: LookUp[];
}

export interface Background {
  style: boolean;
  /** What is reported or refuted already, which the finder need not repeat. */
  known: unknown[];
}

export function inquiryOf(reader: ChangeReader, hunt: Hunt, { style, known }: Background): Inquiry<Answer> {
  const { kind, subjects, part } = hunt;
  return {
    template: `review/${kind}`,
    values: { style, standards: subjects.some((subject) => subject.kind !== "lens") },
    asksAhead: reader.lean && reader.lookUpRounds > 0 && reader.change.snapshots !== undefined,
    data: { subjects: subjects.flatMap(({ rows }) => rows), known },
    part,
    lookedUp: kind === "lenses" ? passOn(reader.lookedUp, reader.room.lookUps / 2) : [],
    schema: answerSchema(subjects),
    // An answer with no findings counts only if it accounts for every subject.
    check: ({ checked }) => unaccounted("checked", subjects, (id) => Boolean(checked[id])),
  };
}

export async function findCandidates(reader: ChangeReader, hunt: Hunt, background: Background): Promise<Finds> {
  const { subjects, part } = hunt;
  const { answer, lookedUp } = await investigate(reader, inquiryOf(reader, hunt, background));
  const candidates: Candidate[] = [];
  for (const { subject: id, path, quote, line, severity, trigger, ...words } of answer.findings) {
    const subject = subjects.find((each) => each.id === id) as Subject;
    const { misquoted, ...place } = await locateQuote(
      { path, quote, line },
      reader.files,
      reader.change.snapshots?.head,
    );
    const finding = unverified({
      ...subject.cite(place.path),
      severity,
      ...place,
      ...words,
      ...(trigger && { trigger }),
    });
    candidates.push({ finding, subject, part, misquoted, lookedUp });
  }
  return { candidates, lookedUp, notes: new Map(Object.entries(answer.checked)) };
}

export function unverified(fields: Omit<Finding, "blocking" | "confidence" | "verdict" | "source">): Finding {
  return { ...fields, blocking: blocks(fields.severity), confidence: 0, verdict: "QUESTION", source: "model" };
}

/** Names the items that a list in an answer has left out. */
export function unaccounted(
  list: string,
  items: { id: string }[],
  isAnswered: (id: string) => boolean,
): string | undefined {
  const missing = items.filter(({ id }) => !isAnswered(id)).map(({ id }) => id);
  return missing.length > 0 ? `${list} has no entry for ${missing.slice(0, 10).join(", ")}` : undefined;
}
