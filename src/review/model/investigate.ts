import type { z } from "zod";
import type { Model, Question } from "../../llm/model.js";
import { loadTemplate } from "../../skill/load-template.js";
import { redactSecrets } from "../../skill/sanitise/redact-secrets.js";
import type { Change, ChangedFile } from "../change.js";
import { type Room, roomIn, sizeOf } from "./fit-context.js";
import { LIMITS, type LookUp, lookUp, type Requests, requestSchema, rowsOfLookUps } from "./look-up.js";
import { type Brief, presentBrief } from "./present-brief.js";
import { type Part, presentDiff } from "./present-diff.js";

export interface ReaderSetup {
  model: Model;
  lookUpRounds: number;
  /** The user's folder of templates. */
  templates?: string;
}

/** A change, laid out for one model. */
export interface Reader extends ReaderSetup {
  change: Change;
  files: ChangedFile[];
  room: Room;
  brief: Brief;
  parts: Part[];
  /** The part of every prompt that explains the material. */
  legend(values: object): string;
}

export async function openReader(change: Change, files: ChangedFile[], setup: ReaderSetup): Promise<Reader> {
  const room = roomIn(setup.model.dataTokens);
  return {
    ...setup,
    change,
    files,
    room,
    brief: presentBrief(change, room.brief),
    parts: await presentDiff(files, room.diff, change.snapshots?.head),
    legend: loadTemplate("prompts/review/legend.hbs", { overrides: setup.templates, format: "plain" }),
  };
}

export interface Inquiry<T> extends Omit<Question<T>, "schema"> {
  schema: z.ZodObject & z.ZodType<T>;
  /** Absent when `data` holds notes on the diff instead. */
  part?: Part;
  /** What an earlier question looked up. */
  lookedUp?: LookUp[];
}

/**
 * Asks a question, and asks it again with the files and searches that the answer requests. Each round is a question
 * of its own, so this works on back ends that have no tools and no conversation.
 */
export async function investigate<T>(reader: Reader, inquiry: Inquiry<T>): Promise<{ answer: T; lookedUp: LookUp[] }> {
  const { model, room, change } = reader;
  const head = change.snapshots?.head;
  let lookedUp = inquiry.lookedUp ?? [];
  for (let left = reader.lookUpRounds; head && left > 0; left--) {
    const answer = await model.ask({
      ...promptOf(reader, inquiry, lookedUp, left),
      schema: requestSchema.extend(inquiry.schema.shape) as z.ZodType as z.ZodType<T & Requests>,
      check: (answer) => (asksForMore(answer) ? undefined : inquiry.check?.(answer)),
    });
    if (!asksForMore(answer)) return { answer, lookedUp };
    const free = room.lookUps - sizeOf(rowsOfLookUps(lookedUp));
    // Most is asked for in the first round, but a later one must still have room.
    const added = await lookUp(answer, head, lookedUp, left > 1 ? (free * 2) / 3 : free);
    if (added.length === 0) break;
    lookedUp = [...lookedUp, ...added];
  }
  const { schema, check } = inquiry;
  return { answer: await model.ask<T>({ ...promptOf(reader, inquiry, lookedUp, 0), schema, check }), lookedUp };
}

function asksForMore({ reads, searches }: Requests): boolean {
  return reads.length + searches.length > 0;
}

function promptOf<T>(reader: Reader, inquiry: Inquiry<T>, lookedUp: LookUp[], roundsLeft: number) {
  const { template, tier, values, data, part } = inquiry;
  const { parts, brief } = reader;
  const split = part && parts.length > 1 && { part: parts.indexOf(part) + 1, parts: parts.length };
  const material = { ...brief.data, ...data, diff: part?.rows, lookedUp: lookedUp[0] && rowsOfLookUps(lookedUp) };
  return {
    template,
    tier,
    values: { ...values, legend: reader.legend({ split, roundsLeft, ...LIMITS }).trim() },
    data: JSON.parse(
      JSON.stringify(material, (_, value) => (typeof value === "string" ? redactSecrets(value) : value)),
    ),
  };
}
