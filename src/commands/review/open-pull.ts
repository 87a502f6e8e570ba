import type { Checkout } from "../../change/target/checkout.js";
import { remoteAddress } from "../../change/target/resolve-commits.js";
import { parseRepo } from "../../config/parse-repo.js";
import { InputError } from "../../errors.js";
import { requireLogin } from "../../github/client/open-github.js";
import { fetchPullChange } from "../../github/fetch-pull-change.js";
import type { PullTarget } from "../../github/parse-pull-target.js";
import { dismissedPass } from "../../github/post/dismissed-pass.js";
import { type Posted, type PostOptions, postReview } from "../../github/post/post-review.js";
import { pullChange, UNLISTED_FILES } from "../../github/pull-change.js";
import type { Pass } from "../../review/pass.js";
import type { Review } from "../../review/review.js";
import type { ChangeFlags } from "./options.js";

/** All that a review does with GitHub, so that one of a local change need not load the client. */
export interface OpenedPull {
  firstPasses: Pass[];
  /** They see every other pass's findings. */
  lastPasses: Pass[];
  requireLogin(): void;
  post(review: Review, options: PostOptions): Promise<Posted>;
}

export async function openPull(target: PullTarget, checkout: Checkout | undefined, options: ChangeFlags) {
  if (options.base !== undefined) throw new InputError("A pull request names its own base. Leave out --base.");
  const remote = target.repo || options.repo || !checkout ? undefined : await remoteAddress(checkout.root);
  const repo = target.repo ?? options.repo ?? (remote && /^\w+(?::\/\/|@)/.test(remote) && parseRepo(remote));
  if (!repo)
    throw new InputError(`Pull ${target.number} of which repository? Add --repo OWNER/NAME, or give its address.`);

  const pull = await fetchPullChange({ ...target, repo }, options);
  const opened: OpenedPull = {
    firstPasses: pull.complete === false ? [UNLISTED_FILES] : [],
    lastPasses: [dismissedPass(pull)],
    requireLogin: () => requireLogin(pull.github),
    post: (review, options) => postReview(review, pull, options),
  };
  return { pull: opened, change: await pullChange(pull, checkout?.root) };
}
