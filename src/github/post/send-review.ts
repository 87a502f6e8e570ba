import { IncompleteError, InputError } from "../../errors.js";
import { getAll, isRefusal, postJson } from "../client/ask-rest.js";
import { Overloaded } from "../client/reply.js";
import type { PullChange } from "../fetch-pull-change.js";
import { type RestComment, restComment } from "../pull/fetch-comments.js";
import { isOurs } from "./plan-post.js";
import type { ReviewDraft } from "./write-draft.js";

export type Destination = Pick<PullChange, "github" | "repo" | "number" | "head" | "url">;

/** GitHub asks for a second between writes. */
const WRITE_SPACING_MS = 1000;
const MAX_TRIES = 3;

/** GitHub rejects a whole review for one anchor, and does not say which. */
export class AnchorRejected extends IncompleteError {}

const reviewsPath = ({ repo, number }: Destination) => `/repos/${repo}/pulls/${number}/reviews`;

/** A pending one among them is the user's, since nobody else can see it. */
export function listReviews(pull: Destination): Promise<RestComment[]> {
  return getAll(pull.github, reviewsPath(pull), restComment);
}

export function listInlineComments({ github, repo, number }: Destination): Promise<RestComment[]> {
  return getAll(github, `/repos/${repo}/pulls/${number}/comments`, restComment);
}

/** Whether a pending review is one that precedent staged, and the user has added no comment to. */
export async function isOnlyOurs(pull: Destination, { id, body }: RestComment): Promise<boolean> {
  if (!isOurs(body)) return false;
  const comments = await getAll(pull.github, `${reviewsPath(pull)}/${id}/comments`, restComment);
  return comments.every((comment) => isOurs(comment.body));
}

export function draftInTheWay({ url }: Destination): InputError {
  return new InputError(
    `You have a pending review on this pull, and GitHub allows one. It is untouched, and nothing was posted. Submit or discard it at ${url}/files, then run the command again.`,
  );
}

/** Publishing takes the same one request as staging, so that a CI job which dies leaves no draft that only it sees. */
export function createReview(pull: Destination, draft: ReviewDraft, publish: boolean): Promise<RestComment> {
  const request = { commit_id: pull.head, ...draft, ...(publish && { event: "COMMENT" }) };
  const [marker = ""] = draft.body.split("\n", 1);
  return write(pull, reviewsPath(pull), request, ({ body }) => body.startsWith(marker));
}

export function submitReview(pull: Destination, pending: RestComment): Promise<RestComment> {
  const request = { event: "COMMENT", body: pending.body };
  const path = `${reviewsPath(pull)}/${pending.id}/events`;
  return write(pull, path, request, ({ id, state }) => id === pending.id && state !== "PENDING");
}

/** A write that times out may have taken effect, so its result is looked for before it is repeated. */
async function write(pull: Destination, path: string, request: object, isResult: (review: RestComment) => boolean) {
  for (let tries = 1; ; tries++) {
    try {
      return await postJson(pull.github, path, request, restComment);
    } catch (error) {
      await pull.github.clock.sleep(WRITE_SPACING_MS * tries);
      if (!(error instanceof Overloaded)) throw explain(pull, error);
      const result = (await listReviews(pull)).find(isResult);
      if (result) return result;
      if (tries === MAX_TRIES) throw error;
    }
  }
}

function explain(pull: Destination, error: unknown): unknown {
  if (isRefusal(error, 403, 404)) {
    return new InputError(`GitHub refused the review (${error.reason}). Use a token that may write to pull requests.`);
  }
  if (!isRefusal(error, 422)) return error;
  if (/one pending review/i.test(error.reason)) return draftInTheWay(pull);
  const kind = /could not be resolved|part of the diff|same hunk|\b(line|path|position)\b|diff hunk/i.test(error.reason)
    ? AnchorRejected
    : IncompleteError;
  return new kind(`GitHub rejected the review (${error.reason}). If the pull has changed, run the command again.`);
}
