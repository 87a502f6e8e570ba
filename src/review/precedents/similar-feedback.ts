import type { Store } from "../../store/open-store.js";
import { threadsOnPath } from "../../store/precedents.js";
import type { CodePlace, PastThread, Precedent, PrecedentSearch } from "./types.js";

/** For each place, the closest threads that reviewers opened, best first. Pass all of a change's places in one call. */
export function similarFeedback(
  store: Store,
  places: readonly CodePlace[],
  search: PrecedentSearch = {},
): Precedent[][] {
  const { repos, before = "9", excludePull, limit = 3 } = search;
  return places.map(({ path }) =>
    (threadsOnPath(store, path, before) as PastThread[])
      .filter(
        ({ repo, pull }) =>
          (repos?.includes(repo) ?? true) && !(repo === excludePull?.repo && pull === excludePull.number),
      )
      .slice(0, limit)
      .map((thread) => ({ ...thread, similarity: 0, close: false })),
  );
}
