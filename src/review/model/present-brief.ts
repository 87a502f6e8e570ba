import type { Change } from "../../change/change.js";
import { redactLines } from "../../text/sanitise/redact-lines.js";
import type { ReportedCheck } from "../review.js";
import { clipRow, firstThatFit, linesOf, sizeOf, wrapRow } from "./fit-context.js";

/** What the author and the reviewers have said of a change, as every question shows it. */
export interface Brief {
  data: Record<string, unknown>;
  /** The address of each comment that is shown, by its id. */
  comments: Map<string, string>;
  /** What did not fit. */
  cut: ReportedCheck[];
}

const COMMENT_CHARACTERS = 800;

export function presentBrief(change: Change, room: number): Brief {
  const { title, description, commitMessages = [], linkedIssue, comments = [], files } = change;
  const prose = (...texts: (string | undefined)[]) =>
    texts.flatMap((text = "") => redactLines(linesOf(text)).filter((line) => line.trim())).flatMap(wrapRow);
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
  const bySize = Object.entries(lists).sort(([, a], [, b]) => sizeOf(a) - sizeOf(b));
  const cut: ReportedCheck[] = [];
  let left = room;
  for (const [index, [name, rows]] of bySize.entries()) {
    const shown = firstThatFit(rows, left / (bySize.length - index));
    left -= sizeOf(shown);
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
