import { readMarker, writeMarker } from "../../text/finding-marker.js";
import type { RestComment } from "../pull/fetch-comments.js";
import { fingerprintsOf, type PostedSoFar } from "./read-posted.js";
import {
  type Destination,
  deleteComment,
  discardReview,
  pauseBetweenWrites,
  rewriteReview,
  submitReview,
} from "./send-review.js";

/**
 * Publishes a pending review, unless another run has said the same; undefined if one has.
 *
 * GitHub allows an account one pending review on a pull, which makes that a lock that holds across machines: what is
 * read after staging cannot be overtaken by the same account. Any run may finish a review that was staged to be
 * published, so a run that dies holds up nobody. Two accounts cannot see each other's pending reviews, so there the
 * later one takes its copies back.
 */
export async function publishOnce(
  pull: Destination,
  { id }: RestComment,
  readPosted: () => Promise<PostedSoFar>,
): Promise<RestComment | undefined> {
  await pauseBetweenWrites(pull);
  const { pending, reviews } = await readPosted();
  if (pending?.id !== id) return reviews.find((review) => review.id === id);
  // A review that a person was shown is theirs, and is never deleted.
  if (!readMarker(pending.body)?.publish) return submitReview(pull, pending);
  const said = fingerprintsOf(reviews);
  if ([...fingerprintsOf([pending])].some((fingerprint) => said.has(fingerprint))) {
    await discardReview(pull, pending);
    return undefined;
  }
  const published = await submitReview(pull, pending);
  // Times are in whole seconds. After one, each of two reviews with the same time can see the other.
  await pauseBetweenWrites(pull);
  return published && withdrawRepeats(pull, published, await readPosted());
}

/** A published review cannot be deleted, but its comments can. Undefined when nothing of it is left. */
async function withdrawRepeats(pull: Destination, own: RestComment, { reviews, comments }: PostedSoFar) {
  const isEarlier = (other: RestComment) => {
    const gap = Date.parse(other.submitted_at ?? "") - Date.parse(own.submitted_at ?? "");
    return gap ? gap < 0 : other.id < own.id;
  };
  const said = fingerprintsOf(reviews.filter(isEarlier));
  const isRepeat = (post: RestComment) => [...fingerprintsOf([post])].every((fingerprint) => said.has(fingerprint));
  for (const comment of comments) {
    if (comment.pull_request_review_id === own.id && isRepeat(comment)) await deleteComment(pull, comment);
  }
  if (!isRepeat(own)) return own;
  await rewriteReview(pull, own, `${writeMarker({ fingerprints: [] })}\n\nAnother run of precedent posted this first.`);
  return undefined;
}
