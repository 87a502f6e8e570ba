import { createInterface } from "node:readline/promises";
import { parseDiff } from "../../change/diff/parse-diff.js";
import type { Review } from "../../review/review.js";
import { plural } from "../../terminal/output.js";
import { requireLogin } from "../client/open-github.js";
import type { PullChange } from "../fetch-pull-change.js";
import type { RestComment } from "../pull/fetch-comments.js";
import { type Note, planPost } from "./plan-post.js";
import {
  AnchorRejected,
  createReview,
  draftInTheWay,
  isOnlyOurs,
  listInlineComments,
  listReviews,
  submitReview,
} from "./send-review.js";
import { type ReviewDraft, writeDraft } from "./write-draft.js";

export interface PostOptions {
  /** Publishes without asking. */
  publish?: boolean;
  confirm?(question: string): Promise<boolean>;
}

export interface Posted {
  /** `nothing`: the review had nothing that is not on the pull already. */
  state: "pending" | "published" | "nothing";
  url: string | null;
  /** How many findings this run put on their lines, put in the review's body, and left out as said before. */
  inline: number;
  inBody: number;
  repeated: number;
}

/** Shows the comments, stages them as a pending review on the reviewed commit, and publishes it only when told to. */
export async function postReview(review: Review, pull: PullChange, options: PostOptions): Promise<Posted> {
  const { publish = false, confirm = askAtTerminal } = options;
  const { note } = pull.github;
  requireLogin(pull.github);
  // Read afresh: a review can take minutes, and another run may have posted meanwhile.
  const reviews = await listReviews(pull);
  const said = [...reviews, ...(await listInlineComments(pull))].map(({ body }) => body);
  const { notes, repeated } = planPost(review, parseDiff(pull.diff), said);
  const pending = reviews.find(({ state }) => state === "PENDING");
  if (repeated > 0) note(`${plural(repeated, "finding")} left out, as being on the pull already.`);
  if (pending && notes.length > 0) throw draftInTheWay(pull);

  let staged: { result: RestComment; inline: number };
  if (notes.length > 0) staged = await stage(review, pull, notes, publish);
  else if (pending?.commit_id === pull.head && (await isOnlyOurs(pull, pending)))
    staged = { result: pending, inline: 0 };
  else {
    note(`There is nothing new to post${pending ? "; your pending review is untouched" : ""}.`);
    return { state: "nothing", url: null, inline: 0, inBody: 0, repeated };
  }

  let { result, inline } = staged;
  if (result.state === "PENDING") {
    note(`The review is pending, and only you can see it: ${pull.url}/files`);
    if (publish || (await confirm(`Publish it on ${pull.repo}#${pull.number} now?`)))
      result = await submitReview(pull, result);
  }
  const state = result.state === "PENDING" ? "pending" : "published";
  const url = result.html_url || pull.url;
  note(state === "pending" ? "Edit and submit it there, or run this again with --publish." : `Published: ${url}`);
  return { state, url, inline, inBody: notes.length - inline, repeated };
}

async function stage(review: Review, pull: PullChange, notes: Note[], publish: boolean) {
  const send = async (draft: ReviewDraft) => {
    pull.github.note(preview(draft));
    return { result: await createReview(pull, draft, publish), inline: draft.comments.length };
  };
  try {
    return await send(writeDraft(review, notes));
  } catch (error) {
    if (!(error instanceof AnchorRejected)) throw error;
    pull.github.note("warning: GitHub rejected a comment's line, so the findings go in the review's body instead.");
    return send(
      writeDraft(
        review,
        notes.map((note) => ({ ...note, anchor: undefined })),
      ),
    );
  }
}

function preview({ body, comments }: ReviewDraft): string {
  const show = (title: string, text: string) =>
    [
      title,
      ...text
        .split("\n")
        .slice(2)
        .map((line) => `  ${line}`.trimEnd()),
    ].join("\n");
  return `\n${[show("Review", body), ...comments.map((one) => show(`${one.path}:${one.line}`, one.body))].join("\n\n")}\n`;
}

/** Only a person at a terminal can confirm: piped input is no consent. */
async function askAtTerminal(question: string): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<string>((resolve) => terminal.once("close", () => resolve("")));
  const answer = await Promise.race([terminal.question(`${question} [y/N] `).catch(() => ""), closed]);
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}
