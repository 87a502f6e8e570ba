import { sum, tally } from "../collections.js";
import { termsOf } from "../text/extract-terms.js";
import { findSymbols } from "../text/find-symbols.js";
import { type Space, type Vector, weighTerms } from "../text/tf-idf.js";
import type { Ask } from "./types.js";

/** The asks of one selection, with their words weighed against each other. Vectors are in the order of `asks`. */
export interface AskIndex extends Space {
  asks: Ask[];
  vectorOf(ask: Ask): Vector;
  symbolsOf(ask: Ask): string[];
  /** Pull titles keep naming it, so it is what the changes are about rather than what reviewers want. */
  isTopic(term: string): boolean;
  /** Some pull changed or drew a comment on this file or folder, which may be named by its last parts alone. */
  isFile(path: string): boolean;
  /** The share of all asks on a file that are under these folders. */
  shareIn(folders: string[]): number;
}

const TOPIC_TITLES = 3;
const TOPIC_SHARE = 0.005;

export function indexAsks(asks: Ask[], titles: string[]): AskIndex {
  const positions = new Map(asks.map((ask, position) => [ask, position]));
  const symbols = asks.map(({ text }) => findSymbols(text));
  function* terms() {
    for (const [position, { text }] of asks.entries()) yield termsOf(text, symbols[position]);
  }
  const space = weighTerms(terms());
  const inTitles = new Map(
    tally(titles.flatMap((title) => [...new Set(termsOf(title.toLowerCase(), findSymbols(title)))])),
  );
  const topical = Math.max(TOPIC_TITLES, TOPIC_SHARE * titles.length);
  const pulls = new Set(asks.map(({ feedback }) => feedback.pull));
  const paths = new Set([...pulls].flatMap(({ files }) => files ?? []));
  for (const { feedback } of asks) paths.add(feedback.comment.path ?? "");
  const listed = `/${[...paths].join("/\n/")}/`;
  const commented = asks.flatMap(({ feedback }) => feedback.comment.path ?? []);
  const byFolder = new Map<string, number>();
  for (const [file, count] of tally(commented)) {
    for (const { index } of file.matchAll(/\//g)) {
      byFolder.set(file.slice(0, index), (byFolder.get(file.slice(0, index)) ?? 0) + count);
    }
  }
  return {
    ...space,
    shareIn: (folders) =>
      sum(folders.map((at) => (folders.some((other) => at.startsWith(`${other}/`)) ? 0 : (byFolder.get(at) ?? 0)))) /
      commented.length,
    isFile: (path) => listed.includes(`/${path}/`),
    asks,
    vectorOf: (ask) => space.vectors[positions.get(ask) ?? -1] ?? { terms: [], weights: [] },
    symbolsOf: (ask) => symbols[positions.get(ask) ?? -1] ?? findSymbols(ask.text),
    isTopic: (term) => (inTitles.get(term.toLowerCase()) ?? 0) >= topical,
  };
}
