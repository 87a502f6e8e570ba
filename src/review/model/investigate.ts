import type { z } from "zod";
import type { Change, ChangedFile } from "../../change/change.js";
import type { Model, Question } from "../../llm/model.js";
import { splitLines } from "../../text/lines.js";
import { loadTemplate } from "../../text/load-template.js";
import { redactLines } from "../../text/sanitise/redact-lines.js";
import { redactSecrets } from "../../text/sanitise/redact-secrets.js";
import type { ReportedCheck } from "../review.js";
import { findCallers } from "./find-callers.js";
import { allowanceFor, clipRow, firstThatFit, type Room, roomIn, tokensOfRows, wrapRow } from "./fit-context.js";
import { LIMITS, type LookUp, lookUp, type Requests, requestSchema, rowsOfLookUps } from "./look-up.js";
import { type Part, presentDiff, tokensOfParts } from "./present-diff.js";

export interface ReaderSetup {
  model: Model;
  lookUpRounds: number;
  /** Asks no question twice: what a finder wants to see goes to the verifier, who gets only excerpts of the diff. */
  lean?: boolean;
  /** The user's folder of templates. */
  templates?: string;
}

/** A change, laid out for one model. */
export interface ChangeReader extends ReaderSetup {
  change: Change;
  files: ChangedFile[];
  room: Room;
  background: Background;
  parts: Part[];
  /** What earlier stages have looked up, starting with the uses of the definitions that the change alters. */
  lookedUp: LookUp[];
  /** The changed definitions whose uses did not fit. */
  unsearched: string[];
  /** The tokens of diff that a verifier sees. */
  excerptRoom: number;
  /** The part of every prompt that explains the material. */
  legend(values: object): string;
}

/** What the author and the reviewers have said of a change, as every question shows it. */
interface Background {
  data: Record<string, unknown>;
  /** The address of each comment that is shown, by its id. */
  comments: Map<string, string>;
  /** What did not fit. */
  cut: ReportedCheck[];
}

const COMMENT_CHARACTERS = 800;

export async function openChangeReader(
  change: Change,
  files: ChangedFile[],
  setup: ReaderSetup,
): Promise<ChangeReader> {
  const most = roomIn(setup.model.dataTokens);
  const allowance = allowanceFor(
    setup.lean ? tokensOfParts(await presentDiff(files, most.diff)) : Number.POSITIVE_INFINITY,
  );
  const room = { ...most, lookUps: Math.min(most.lookUps, allowance.lookUps) };
  const callers = await findCallers(change, setup.lookUpRounds > 0 ? files : [], room.lookUps / 3);
  return {
    ...setup,
    change,
    files,
    room,
    background: presentBackground(change, room.background),
    parts: await presentDiff(files, room.diff, change.snapshots?.head, allowance.surroundings),
    unsearched: callers.unshown,
    excerptRoom: allowance.excerpt,
    lookedUp: callers.lookUps,
    legend: loadTemplate("prompts/review/legend.hbs", { overrides: setup.templates, format: "plain" }),
  };
}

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
  const { parts, background } = reader;
  const split = part && parts.length > 1 && { part: parts.indexOf(part) + 1, parts: parts.length };
  const shared = redacted({ ...background.data, diff: excerpt ? undefined : part?.rows });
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

function presentBackground(change: Change, room: number): Background {
  const { title, description, commitMessages = [], linkedIssue, comments = [], files } = change;
  const prose = (...texts: (string | undefined)[]) =>
    texts.flatMap((text = "") => redactLines(splitLines(text)).filter((line) => line.trim())).flatMap(wrapRow);
  const idOf = (index: number) => `comment-${index + 1}`;
  const lists: Record<string, unknown[]> = {
    description: prose(description),
    linkedIssue: prose(linkedIssue?.title, linkedIssue?.body),
    commitMessages: prose(...commitMessages),
    changedFiles: files.map(({ path, status, skipped }) => `${path} (${status}${skipped ? `; ${skipped}` : ""})`),
    existingComments: comments.map(({ path, line, body }, index) => ({
      id: idOf(index),
      path,
      line,
      body: clipRow(body, COMMENT_CHARACTERS),
    })),
  };

  // The smallest list first, so that what it leaves of its share goes to the larger ones.
  const bySize = Object.entries(lists).sort(([, a], [, b]) => tokensOfRows(a) - tokensOfRows(b));
  const cut: ReportedCheck[] = [];
  let left = room;
  for (const [index, [name, rows]] of bySize.entries()) {
    const shown = firstThatFit(rows, left / (bySize.length - index));
    left -= tokensOfRows(shown);
    if (shown.length === rows.length) continue;
    lists[name] = [...shown, `[${rows.length - shown.length} more did not fit]`];
    cut.push({
      name: `intake of the ${name.replace(/[A-Z]/, (capital) => ` ${capital.toLowerCase()}`)}`,
      detail: `only ${shown.length} of ${rows.length} lines fit the model's context; raise --llm-context`,
    });
  }
  return {
    data: { title: title && clipRow(title), ...lists },
    comments: new Map(comments.map(({ url }, index) => [idOf(index), url])),
    cut,
  };
}
