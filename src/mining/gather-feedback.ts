import type { Pull } from "../store/records.js";
import type { Reading } from "../store/save-readings.js";
import type { History } from "../store/stored-history.js";
import { plural } from "../terminal/output.js";
import type { FeedbackReader } from "./open-reader.js";
import { droppedReading, type PullFeedback } from "./read-feedback.js";
import { selectPulls } from "./select-pulls.js";
import { spotTemplates } from "./spot-templates.js";
import type { Feedback, MineRequest } from "./types.js";

export interface Gathered {
  feedback: Feedback[];
  dropped: Reading[];
  /** Every pull that was read, with feedback or without. */
  read: Set<Pull>;
  warnings: string[];
}

/** With fewer reviewed pulls than this, the selection is broadened. */
export const FEW_PULLS = 5;

/** The category's feedback, from a broader selection if it has too little. */
export function gatherFeedback(history: History, request: MineRequest, reader: FeedbackReader): Gathered {
  const all: PullFeedback[] = [];
  const read = new Set<Pull>();
  const widenings: string[] = [];
  const reviewed = () => all.filter(({ feedback }) => feedback.length > 0).length;
  let strict = 0;
  for (const { pulls, widening } of selectPulls(history, request.category, request)) {
    const before = reviewed();
    if (before >= FEW_PULLS) break;
    const fresh = pulls().filter((pull) => !read.has(pull));
    for (const pull of fresh) read.add(pull);
    for (const result of reader.read(fresh, request.onProgress)) all.push(result);
    if (!widening) strict = reviewed();
    else if (reviewed() > before) widenings.push(`${widening} (${reviewed() - before})`);
  }

  const found = all.flatMap(({ feedback }) => feedback);
  const templated = spotTemplates(found);
  return {
    feedback: found.filter((item) => !templated.has(item)),
    dropped: [
      ...all.flatMap(({ dropped }) => dropped),
      ...[...templated].map(({ comment }) => droppedReading(comment, "generated")),
    ],
    read,
    warnings: [...thinWarning(strict, widenings), ...unknownWarning(found)],
  };
}

function thinWarning(strict: number, widenings: string[]): string[] {
  if (strict >= FEW_PULLS) return [];
  const broadened =
    widenings.length > 0
      ? `The selection was broadened to ${widenings.join(" and ")}.`
      : "Broadening the selection to pulls that touch or mention the category, or were not merged, found no more.";
  return [
    `The category has ${strict === 0 ? "no reviewed pull" : `only ${plural(strict, "reviewed pull")}, fewer than ${FEW_PULLS}`}. ${broadened} Treat these rules as tentative.`,
  ];
}

function unknownWarning(feedback: Feedback[]): string[] {
  const unknown = new Set(feedback.filter(({ pull }) => pull.state === null).map(({ pull }) => pull)).size;
  if (unknown === 0) return [];
  return [
    `The history has comments but no record for ${plural(unknown, "pull")}. Such a pull is taken as merged, and its author is inferred from the replies.`,
  ];
}
