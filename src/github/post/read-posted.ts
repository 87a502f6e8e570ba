import { z } from "zod";
import { once } from "../../once.js";
import { isPostedByApp, readMarker } from "../../text/finding-marker.js";
import { getAll, getJson, isRefusal } from "../client/ask-rest.js";
import { fetchAccess } from "../pull/fetch-access.js";
import { type RestComment, restComment } from "../pull/fetch-comments.js";
import { type Destination, listReviews } from "./send-review.js";

/** What precedent has put on a pull. */
export interface PostedSoFar {
  /** The user's own pending review, whoever wrote it. */
  pending: RestComment | undefined;
  reviews: RestComment[];
  comments: RestComment[];
}

const OUTSIDERS = ["NONE", "CONTRIBUTOR", "FIRST_TIME_CONTRIBUTOR", "FIRST_TIMER", "MANNEQUIN"];

export function fingerprintsOf(posts: RestComment[]): Set<string> {
  return new Set(posts.flatMap(({ body }) => readMarker(body)?.fingerprints ?? []));
}

/**
 * Reads the pull afresh at each call. A fingerprint can be worked out by anybody, so a pull's author could silence a
 * finding by posting its marker first: only those of apps, of the user and of people with write access are believed.
 */
export function postedReader(pull: Destination): () => Promise<PostedSoFar> {
  const { github, repo, number } = pull;
  const trusted = new Map<string, boolean>();
  const viewer = once(() => fetchViewer(pull));

  async function isTrusted(login: string, association = ""): Promise<boolean> {
    if ((await fetchAccess(github, repo, login)) ?? !OUTSIDERS.includes(association)) return true;
    return login === (await viewer());
  }

  async function genuine(posts: RestComment[]): Promise<RestComment[]> {
    const kept: RestComment[] = [];
    for (const post of posts) {
      const { user, body, author_association: association } = post;
      if (!user || !readMarker(body)) continue;
      const isApp = user.type === "Bot";
      if (!isApp && !trusted.has(user.login)) trusted.set(user.login, await isTrusted(user.login, association));
      if (isPostedByApp({ isApp, body }) || trusted.get(user.login)) kept.push(post);
    }
    return kept;
  }

  return async () => {
    const reviews = await listReviews(pull);
    const comments = await getAll(github, `/repos/${repo}/pulls/${number}/comments`, restComment);
    const pending = reviews.find(({ state }) => state === "PENDING");
    return {
      pending,
      reviews: await genuine(reviews.filter((review) => review !== pending)),
      comments: await genuine(comments),
    };
  };
}

/** An app's token has no user. */
async function fetchViewer({ github }: Destination): Promise<string | undefined> {
  try {
    return (await getJson(github, "/user", z.object({ login: z.string() }))).login;
  } catch (error) {
    if (isRefusal(error, 403, 404)) return undefined;
    throw error;
  }
}
