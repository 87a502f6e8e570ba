import type { Pull } from "../store/records.js";
import type { History } from "../store/stored-history.js";
import { END_OF_TIME } from "../time.js";
import { fitCatalogue } from "./catalogue/fit-catalogue.js";
import { type Catalogue, loadCatalogue } from "./load-catalogue.js";
import { type PullFeedback, readFeedback } from "./read-feedback.js";
import type { MineRequest } from "./types.js";

/** Reads pulls into feedback, each of them once. */
export interface FeedbackReader {
  catalogue: Catalogue;
  read(pulls: Pull[], onProgress: MineRequest["onProgress"]): PullFeedback[];
}

/** The request's reader: one that an earlier request with the same settings left in `readers`, or a new one. */
export function openReader(history: History, request: MineRequest): FeedbackReader {
  const { since = "", until = END_OF_TIME, settings, model, readers } = request;
  // A model edits the feedback that it is given, so that cannot be shared.
  const key = model ? undefined : JSON.stringify([since, until, settings]);
  const shared = key && readers?.get(key);
  if (shared) return shared;

  const catalogue = loadCatalogue(settings.packs);
  const catalogueFor = fitCatalogue(catalogue, history, request.until);
  const results = new Map<string, PullFeedback>();
  const keyOf = ({ repo, number }: Pull) => `${repo}#${number}`;
  const reader: FeedbackReader = {
    catalogue,
    read(pulls, onProgress) {
      const unread = pulls.filter((pull) => !results.has(keyOf(pull)));
      let done = 0;
      for (const pull of history.withComments(unread)) {
        // A pull with no record has no date of its own, so its comments are cut by theirs.
        const from = pull.state === null ? since : "";
        const comments = pull.comments.filter(({ createdAt }) => createdAt >= from && createdAt <= until);
        results.set(
          keyOf(pull),
          readFeedback({ ...pull, comments }, catalogueFor(pull.repo), settings, model !== undefined),
        );
        if (++done % 50 === 0) onProgress?.(`Reading pull ${done} of ${unread.length}`);
      }
      return pulls.flatMap((pull) => results.get(keyOf(pull)) ?? []);
    },
  };
  if (key) readers?.set(key, reader);
  return reader;
}
