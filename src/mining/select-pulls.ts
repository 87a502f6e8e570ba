import { categoryMatcher } from "../config/match-category.js";
import type { Category } from "../config/resolve-category.js";
import type { Pull } from "../store/records.js";
import type { History } from "../store/stored-history.js";
import { END_OF_TIME } from "../time.js";

/** One way to choose pulls. `widening` says, for all but the first, what it adds. */
export interface Selection {
  pulls(): Pull[];
  widening?: string;
}

export interface Period {
  since?: string;
  until?: string;
}

/** A category that nobody defined also takes the pulls where this many comments use its words. */
const MIN_MENTIONS = 2;

export function categoryTest(history: History, { routing, search }: Category, until?: string): (pull: Pull) => boolean {
  const matches = categoryMatcher(routing);
  const mentions = search === undefined ? () => 0 : history.mentions(search, until);
  return (pull) => matches(pull) || mentions(pull) >= MIN_MENTIONS;
}

/** A pull known only from its comments may have been merged, and is given the benefit of the doubt. */
export function mergedWithin(pull: Pull, { since = "", until = END_OF_TIME }: Period): boolean {
  if (pull.state === null) return true;
  return pull.state === "merged" && (pull.mergedAt ?? "") >= since && (pull.mergedAt ?? "") <= until;
}

/** The category's merged pulls, then ever wider selections, for when there are too few. */
export function selectPulls(history: History, category: Category, span: Period): Selection[] {
  const merged = history.pulls.filter((pull) => mergedWithin(pull, span));
  const inCategory = categoryTest(history, category, span.until);
  const inPassing = categoryMatcher(category.routing, { inPassing: true });
  const discussing = () => {
    const counters = [...new Set([category.title, category.search ?? category.name])].map((phrase) =>
      history.mentions(phrase, span.until),
    );
    return merged.filter((pull) => counters.some((mentions) => mentions(pull) > 0));
  };
  const unmerged = ({ state, createdAt }: Pull) =>
    state !== "merged" && (createdAt ?? "") >= (span.since ?? "") && (createdAt ?? "") <= (span.until ?? END_OF_TIME);
  return [
    { pulls: () => merged.filter(inCategory) },
    { pulls: () => merged.filter(inPassing), widening: "pulls that touch the category's files in passing" },
    { pulls: discussing, widening: `pulls whose comments mention ${category.title}` },
    {
      pulls: () => history.pulls.filter((pull) => unmerged(pull) && inCategory(pull)),
      widening: "pulls that were not merged",
    },
  ];
}
