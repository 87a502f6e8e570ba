import type { z } from "zod";
import type { Question } from "../../llm/model.js";
import { redactSecrets } from "../../text/sanitise/redact-secrets.js";
import type { ChangeReader } from "./change-reader.js";
import { tokensOfRows } from "./fit-context.js";
import { LIMITS, type LookUp, lookUp, type Requests, requestSchema, rowsOfLookUps } from "./look-up.js";
import type { Part } from "./present-diff.js";

export interface Inquiry<T> extends Omit<Question<T>, "schema"> {
  schema: z.ZodObject & z.ZodType<T>;
  /** Absent when `data` holds notes on the diff instead. */
  part?: Part;
  /** Shown instead of the part's rows. */
  excerpt?: string[];
  /** The answer is final, and may ask for look-ups on behalf of the next stage. */
  asksAhead?: boolean;
  /** What an earlier question looked up. */
  lookedUp?: LookUp[];
}

/**
 * Asks a question, and asks it again with the files and searches that the answer requests. Each round is a question
 * of its own, so this works on back ends that have no tools and no conversation.
 */
export async function investigate<T>(
  reader: ChangeReader,
  inquiry: Inquiry<T>,
): Promise<{ answer: T; lookedUp: LookUp[] }> {
  const head = reader.change.snapshots?.head;
  let lookedUp = inquiry.lookedUp ?? [];
  for (let left = roundsOf(reader); ; ) {
    const answer = await reader.model.ask(questionOf(reader, { ...inquiry, lookedUp }, left));
    if (!head || !asksForMore(answer)) return { answer, lookedUp };
    if (inquiry.asksAhead) {
      return { answer, lookedUp: [...(await lookUp(answer, head, lookedUp, reader.room.lookUps / 3)), ...lookedUp] };
    }
    const free = reader.room.lookUps - tokensOfRows(rowsOfLookUps(lookedUp));
    // Most is asked for in the first round, but a later one must still have room.
    const added = await lookUp(answer, head, lookedUp, left > 1 ? (free * 2) / 3 : free);
    lookedUp = [...lookedUp, ...added];
    left = added.length > 0 ? left - 1 : 0;
  }
}

export function roundsOf({ change, lookUpRounds, lean }: ChangeReader): number {
  return change.snapshots && !lean ? lookUpRounds : 0;
}

function asksForMore<T>(answer: T & Partial<Requests>): answer is T & Requests {
  return Boolean(answer.reads?.length || answer.searches?.length);
}

function isFilled([, value]: [string, unknown]): boolean {
  return Array.isArray(value) ? value.length > 0 : value !== undefined;
}

/** With no rounds left, the schema has no place for requests. */
export function questionOf<T>(
  reader: ChangeReader,
  inquiry: Inquiry<T>,
  roundsLeft = roundsOf(reader),
): Question<T & Partial<Requests>> {
  const { template, tier, values, data, part, schema, check, excerpt, asksAhead, lookedUp = [] } = inquiry;
  const { parts, preamble } = reader;
  const split = part && parts.length > 1 && { part: parts.indexOf(part) + 1, parts: parts.length };
  const shared = redacted({ ...preamble.data, diff: excerpt ? undefined : part?.rows });
  const own = redacted({ ...data, diff: excerpt, lookedUp: rowsOfLookUps(lookedUp) });
  // A prompt speaks only of the material that is there.
  const has = Object.fromEntries(Object.keys({ ...shared, ...own }).map((name) => [name, true]));
  const legend = reader.legend({ split, roundsLeft, has, asksAhead, excerpt: excerpt !== undefined, ...LIMITS });
  return {
    template,
    tier,
    values: { ...values, has, legend: legend.trim() },
    shared,
    data: own,
    schema: (roundsLeft > 0 || asksAhead ? requestSchema.extend(schema.shape) : schema) as z.ZodType<
      T & Partial<Requests>
    >,
    check: (answer) => (asksForMore(answer) && !asksAhead ? undefined : check?.(answer)),
  };
}

/** Without empty fields and credentials. */
function redacted(material: Record<string, unknown>): Record<string, unknown> {
  const filled = Object.fromEntries(Object.entries(material).filter(isFilled));
  return JSON.parse(JSON.stringify(filled, (_, value) => (typeof value === "string" ? redactSecrets(value) : value)));
}
