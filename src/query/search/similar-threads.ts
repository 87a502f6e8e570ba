import type { ChangedFile } from "../../change/change.js";
import { parseDiff } from "../../change/diff/parse-diff.js";
import { tidyPatch } from "../../change/diff/tidy-patch.js";
import { InputError } from "../../errors.js";
import { type CodePlace, type Precedent, similarFeedback } from "../../review/precedents/similar-feedback.js";
import type { Store } from "../../store/open-store.js";
import { admittedThreads } from "../../store/query/search-comments.js";
import { cutSnippet } from "./cut-snippet.js";
import { type SearchRequest, type SearchResult, toMatch, toThread } from "./search-history.js";

/** About the length of a hunk, which is what the stored code is. */
const LINES_PER_PLACE = 30;
const MAX_PLACES = 2000;
/** The other filters apply after retrieval, so it has to return more than is shown. */
const MIN_RETRIEVED = 200;

const MARKERS = { added: "+", deleted: "-", context: " " };

/** The hunks of a diff, or the stretches of any other text. `path` is the text's file, or "". */
export function placesOf(text: string, path: string): CodePlace[] {
  if (text.includes("\0")) throw new InputError(`${path || "The input"} is not text. Give code or a diff.`);
  if (text.trim() === "") throw new InputError(`${path || "The input"} is empty. Give code or a diff.`);
  const isDiff = /^(?:diff --git |--- .*[\r\n]+\+\+\+ )/m.test(tidyPatch(text));
  const places = isDiff ? parseDiff(text, path || undefined).flatMap(hunksOf) : stretchesOf(text, path);
  if (places.length > MAX_PLACES) {
    throw new InputError(`${path || "The input"} is over the limit of 2,000 hunks or 60,000 lines. Give a part of it.`);
  }
  return places;
}

function hunksOf({ path, hunks }: ChangedFile): CodePlace[] {
  return hunks.map(({ lines }) => ({ path, code: lines.map(({ kind, text }) => MARKERS[kind] + text).join("\n") }));
}

function stretchesOf(text: string, path: string): CodePlace[] {
  const lines = text.trimEnd().split(/\r\n?|\n/);
  return Array.from({ length: Math.ceil(lines.length / LINES_PER_PLACE) }, (_, index) => ({
    path,
    code: lines.slice(index * LINES_PER_PLACE, (index + 1) * LINES_PER_PLACE).join("\n"),
  }));
}

/** The threads on code most like any of the places, by the retrieval that `review` uses. */
export function similarThreads(store: Store, places: CodePlace[], { filter, limit }: SearchRequest): SearchResult {
  const keyOf = ({ repo, commentId }: Precedent) => `${repo}/${commentId}`;
  const retrieved = similarFeedback(store, places, { repos: filter.repos, limit: Math.max(MIN_RETRIEVED, limit + 1) });
  const closest = new Map<string, Precedent>();
  for (const precedent of retrieved
    .flat()
    .sort((a, b) => Number(b.close) - Number(a.close) || b.similarity - a.similarity)) {
    if (!closest.has(keyOf(precedent))) closest.set(keyOf(precedent), precedent);
  }
  const ids = [...closest.values()].map(({ commentId }) => commentId);
  const titles = admittedThreads(store, ids, filter);
  const admitted = [...closest.values()].filter((precedent) => titles.has(keyOf(precedent)));
  const threads = admitted.slice(0, limit).map((precedent) => {
    const title = titles.get(keyOf(precedent)) ?? null;
    const comment = { ...precedent, title, kind: "inline" as const, threadId: precedent.commentId };
    return { ...toThread(comment, [toMatch(comment, cutSnippet(comment.body))]), similarity: precedent.similarity };
  });
  return { matched: "similar", more: admitted.length > limit, exhaustive: true, threads };
}
