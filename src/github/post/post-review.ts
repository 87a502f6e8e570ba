import { parseDiff } from "../../change/diff/parse-diff.js";
import { IncompleteError } from "../../errors.js";
import type { Review } from "../../review/review.js";
import { askAtTerminal } from "../../terminal/ask.js";
import { plural } from "../../terminal/output.js";
import { readMarker } from "../../text/finding-marker.js";
import { requireLogin } from "../client/open-github.js";
import type { PullChange } from "../fetch-pull-change.js";
import type { RestComment } from "../pull/fetch-comments.js";
import { type Note, planPost } from "./plan-post.js";
import { publishOnce } from "./publish-once.js";
import { fingerprintsOf, type PostedSoFar, postedReader } from "./read-posted.js";
import { AnchorRejected, DraftInTheWay, isOnlyOurs, stageReview } from "./send-review.js";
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

/** A round is lost only to another run's progress. */
const MAX_ROUNDS = 8;

/** Shows the comments, stages them as a pending review on the reviewed commit, and publishes it only when told to. */
export async function postReview(review: Review, pull: PullChange, options: PostOptions): Promise<Posted> {
  requireLogin(pull.github);
  const readPosted = postedReader(pull);
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const posted = await tryToPost(review, pull, options, readPosted);
    if (!posted) continue;
    if (posted.repeated > 0)
      pull.github.note(`${plural(posted.repeated, "finding")} left out, as being on the pull already.`);
    return posted;
  }
  throw new IncompleteError(
    `Other runs keep posting on ${pull.repo}#${pull.number}. Run the command again after them.`,
  );
}

/** Undefined when another run got in between, so that what is new must be worked out again. */
async function tryToPost(
  review: Review,
  pull: PullChange,
  { publish = false, confirm = askAtTerminal }: PostOptions,
  readPosted: () => Promise<PostedSoFar>,
): Promise<Posted | undefined> {
  const { note } = pull.github;
  // Read afresh: a review can take minutes, and another run may have posted meanwhile.
  const { pending, reviews, comments } = await readPosted();
  const ours = pending && (await isOnlyOurs(pull, pending)) ? pending : undefined;
  if (publish && ours && readMarker(ours.body)?.publish) {
    const published = await publishOnce(pull, ours, readPosted);
    if (published) note(`Another run's review is published: ${published.html_url || pull.url}`);
    return undefined;
  }

  const said = fingerprintsOf([...reviews, ...comments, ...(pending ? [pending] : [])]);
  const { notes, repeated } = planPost(review, parseDiff(pull.diff), said);
  if (pending && notes.length > 0) throw new DraftInTheWay(pull);
  if (notes.length === 0 && ours?.commit_id !== pull.head) {
    note(`There is nothing new to post${pending ? "; your pending review is untouched" : ""}.`);
    return { state: "nothing", url: null, inline: 0, inBody: 0, repeated };
  }

  const staged = ours ? { result: ours, inline: 0 } : await stage(review, pull, notes, publish);
  if (!staged) return undefined;
  const counts = { inline: staged.inline, inBody: notes.length - staged.inline, repeated };
  if (!publish) note(`The review is pending, and only you can see it: ${pull.url}/files`);
  if (!publish && !(await confirm(`Publish it on ${pull.repo}#${pull.number} now?`))) {
    note("Edit and submit it there, or run this again with --publish.");
    return { state: "pending", url: staged.result.html_url || pull.url, ...counts };
  }
  const published = await publishOnce(pull, staged.result, readPosted);
  if (!published) return undefined;
  const url = published.html_url || pull.url;
  note(`Published: ${url}`);
  return { state: "published", url, ...counts };
}

/** Undefined when a pending review has appeared since the pull was read. */
async function stage(review: Review, pull: PullChange, notes: Note[], publish: boolean) {
  const send = async (draft: ReviewDraft): Promise<{ result: RestComment; inline: number }> => {
    pull.github.note(preview(draft));
    return { result: await stageReview(pull, draft), inline: draft.comments.length };
  };
  return send(writeDraft(review, notes, { publish, onLines: true }))
    .catch((error) => {
      if (!(error instanceof AnchorRejected && notes.some(({ anchor }) => anchor))) throw error;
      pull.github.note("warning: GitHub rejected a comment's place, so the findings go in the review's body instead.");
      return send(writeDraft(review, notes, { publish, onLines: false }));
    })
    .catch((error) => {
      if (!(error instanceof DraftInTheWay)) throw error;
      return undefined;
    });
}

function preview({ body, comments }: ReviewDraft): string {
  const show = (title: string, text: string) => {
    const [_marker, _blank, ...lines] = text.split("\n");
    return [title, ...lines.map((line) => `  ${line}`.trimEnd())].join("\n");
  };
  return `\n${[show("Review", body), ...comments.map((one) => show(`${one.path}:${one.line}`, one.body))].join("\n\n")}\n`;
}
