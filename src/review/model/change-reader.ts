import type { Change, ChangedFile } from "../../change/change.js";
import type { Model } from "../../llm/model.js";
import { splitLines } from "../../text/lines.js";
import { loadTemplate } from "../../text/load-template.js";
import { redactLines } from "../../text/sanitise/redact-lines.js";
import type { ReportedCheck } from "../review.js";
import { findCallers } from "./find-callers.js";
import { allowanceFor, clipRow, firstThatFit, type Room, roomIn, tokensOfRows, wrapRow } from "./fit-context.js";
import type { LookUp } from "./look-up.js";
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
  preamble: Preamble;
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
interface Preamble {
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
    preamble: presentPreamble(change, room.preamble),
    parts: await presentDiff(files, room.diff, change.snapshots?.head, allowance.surroundings),
    unsearched: callers.unshown,
    excerptRoom: allowance.excerpt,
    lookedUp: callers.lookUps,
    legend: loadTemplate("prompts/review/legend.hbs", { overrides: setup.templates, format: "plain" }),
  };
}

function presentPreamble(change: Change, room: number): Preamble {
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
