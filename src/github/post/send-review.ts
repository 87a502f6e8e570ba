import { IncompleteError, InputError } from "../../errors.js";
import { readMarker } from "../../text/finding-marker.js";
import { getAll, isRefusal, postJson, putOrDelete } from "../client/ask-rest.js";
import { Overloaded } from "../client/reply.js";
import type { PullChange } from "../fetch-pull-change.js";
import { type RestComment, restComment } from "../pull/fetch-comments.js";
import type { ReviewDraft } from "./write-draft.js";

export type Destination = Pick<PullChange, "github" | "repo" | "number" | "head" | "url">;

/** GitHub asks for a second between writes. */
const WRITE_SPACING_MS = 1000;
const MAX_TRIES = 3;

/** GitHub rejects a whole review for one anchor, and does not say which. */
export class AnchorRejected extends IncompleteError {}

export class DraftInTheWay extends InputError {
  constructor({ url }: Destination) {
    super(
      `You have a pending review on this pull, and GitHub allows one. It is untouched, and nothing was posted. Submit or discard it at ${url}/files, then run the command again.`,
    );
  }
}

/** GitHub words a bad anchor in many ways and adds new ones, so it is the other refusals that are listed. */
const NOT_ABOUT_ANCHORS = /commit_?o?id\W+is not part of|submitted too quickly|\b(is|been) locked\b/i;

const reviewsPath = ({ repo, number }: Destination) => `/repos/${repo}/pulls/${number}/reviews`;

/** A pending one among them is the user's, since nobody else can see it. */
export function listReviews(pull: Destination): Promise<RestComment[]> {
  return getAll(pull.github, reviewsPath(pull), restComment);
}

/** Whether a pending review is one that precedent staged, and the user has added no comment to. */
export async function isOnlyOurs(pull: Destination, { id, body }: RestComment): Promise<boolean> {
  if (!readMarker(body)) return false;
  const comments = await getAll(pull.github, `${reviewsPath(pull)}/${id}/comments`, restComment).catch((error) => {
    // Another run has discarded it, and then nothing in it is the user's.
    if (isRefusal(error, 404)) return [];
    throw error;
  });
  return comments.every((comment) => readMarker(comment.body));
}

export function pauseBetweenWrites({ github }: Destination): Promise<void> {
  return github.clock.sleep(WRITE_SPACING_MS);
}

export function stageReview(pull: Destination, draft: ReviewDraft): Promise<RestComment> {
  const [marker = ""] = draft.body.split("\n", 1);
  const isStaged = ({ state, body }: RestComment) => state === "PENDING" && body.startsWith(marker);
  return write(pull, reviewsPath(pull), { commit_id: pull.head, ...draft }, isStaged);
}

/** Another run may have published it meanwhile, which is as good, or discarded it, which gives undefined. */
export async function submitReview(pull: Destination, pending: RestComment): Promise<RestComment | undefined> {
  const isPublished = ({ id, state }: RestComment) => id === pending.id && state !== "PENDING";
  try {
    return await write(
      pull,
      `${reviewsPath(pull)}/${pending.id}/events`,
      { event: "COMMENT", body: pending.body },
      isPublished,
    );
  } catch (error) {
    const now = (await listReviews(pull)).find(({ id }) => id === pending.id);
    if (now?.state !== "PENDING") return now;
    // Left there, it would fail every later run in the same way, and only its own account can see it.
    if (readMarker(pending.body)?.publish) await discardReview(pull, pending);
    throw error;
  }
}

export function discardReview(pull: Destination, { id }: RestComment): Promise<void> {
  return changeIfStillThere(pull, "DELETE", `${reviewsPath(pull)}/${id}`);
}

export function rewriteReview(pull: Destination, { id }: RestComment, body: string): Promise<void> {
  return changeIfStillThere(pull, "PUT", `${reviewsPath(pull)}/${id}`, { body });
}

export function deleteComment(pull: Destination, { id }: RestComment): Promise<void> {
  return changeIfStillThere(pull, "DELETE", `/repos/${pull.repo}/pulls/comments/${id}`);
}

/** Another run may have got there first. */
async function changeIfStillThere(
  pull: Destination,
  method: "PUT" | "DELETE",
  path: string,
  body?: object,
): Promise<void> {
  await putOrDelete(pull.github, method, path, body).catch((error) => {
    if (!isRefusal(error, 404, 422)) throw explain(pull, error);
  });
  await pauseBetweenWrites(pull);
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
  if (/one pending review/i.test(error.reason)) return new DraftInTheWay(pull);
  const kind = NOT_ABOUT_ANCHORS.test(error.reason) ? IncompleteError : AnchorRejected;
  return new kind(`GitHub rejected the review (${error.reason}). If the pull has changed, run the command again.`);
}
