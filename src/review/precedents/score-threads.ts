import type { PastThread } from "../../store/precedents.js";
import {
  BODY_LENGTH,
  type CodeLine,
  extensionOf,
  hunkEnd,
  type ReadPlace,
  roleOf,
  shapeOf,
  stemsOf,
} from "./read-code.js";
import { flatTerms, indexTerms, type Terms } from "./term-index.js";

/** One way in which a place can resemble a past thread. */
interface Likeness {
  weight: number;
  ofThread(thread: ReadPlace & { body: string }): Terms;
  ofPlace(place: ReadPlace): Terms;
}

/** A comment is about the last line of its hunk, so each line above counts for this much of the one below. */
const FADE = 0.8;
const HUNK_LINES = 13;

function fading(lines: CodeLine[], termsOf: (text: string) => string[]): Terms {
  const terms: Terms = new Map();
  lines.forEach(({ text }, index) => {
    const weight = FADE ** (lines.length - 1 - index);
    for (const term of termsOf(text)) terms.set(term, weight);
  });
  return terms;
}

function byPath(weight: number, termsOf: (path: string) => string[]): Likeness {
  const of = ({ path }: ReadPlace) => flatTerms(path ? termsOf(path) : []);
  return { weight, ofThread: of, ofPlace: of };
}

function byCode(weight: number, termsOf: (text: string) => string[]): Likeness {
  return {
    weight,
    ofThread: ({ lines }) => fading(lines, termsOf),
    ofPlace: ({ lines }) => flatTerms(lines.flatMap(({ text }) => termsOf(text))),
  };
}

/** The weights add up to 1. They were chosen on the development half of bench/retrieval.mjs. */
const LIKENESSES: Likeness[] = [
  byPath(0.08, stemsOf),
  byPath(0.3, (path) => [extensionOf(path)]),
  byPath(0.08, (path) => [roleOf(path)]),
  byCode(0.2, stemsOf),
  byCode(0.15, shapeOf),
  {
    weight: 0.19,
    ofThread: ({ body }) => flatTerms(stemsOf(body.slice(0, BODY_LENGTH))),
    ofPlace: ({ path, lines }) => flatTerms([...stemsOf(path), ...lines.flatMap(({ text }) => stemsOf(text))]),
  },
];

/** How like each of the threads a place is, from 0 to 1. Rarity is counted among these threads alone. */
export function threadScorer(threads: readonly PastThread[]): (place: ReadPlace) => Float64Array {
  const read = threads.map(({ path, body, hunk }) => ({ path, body, lines: hunkEnd(hunk, HUNK_LINES) }));
  const indexes = LIKENESSES.map((likeness) => ({ ...likeness, index: indexTerms(read.map(likeness.ofThread)) }));
  return (place) => {
    const scores = new Float64Array(threads.length);
    for (const { weight, index, ofPlace } of indexes) {
      const cosines = index.cosines(ofPlace(place));
      for (let at = 0; at < scores.length; at++) scores[at] = (scores[at] ?? 0) + weight * Math.sqrt(cosines[at] ?? 0);
    }
    return scores;
  };
}
