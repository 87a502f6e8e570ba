import { extensionOf, roleOf } from "../../paths/file-kind.js";
import type { PastThread } from "../../store/precedents.js";
import { type Term, termIndex } from "../../text/tf-idf.js";
import { prefixStems } from "../../text/words.js";
import { BODY_LENGTH, hunkEnd, type ReadPlace } from "./read-lines.js";

/**
 * The ways in which a place can resemble a past thread; `comment` sets the place's words against the reviewer's.
 * The weights add up to 1, and were chosen on the development half of bench/retrieval.mjs.
 */
const WEIGHTS = { language: 0.3, role: 0.08, path: 0.08, words: 0.2, shape: 0.15, comment: 0.19 };

/** A comment is about the last line of its hunk, so each line above counts for this much of the one below. */
const FADE = 0.8;
const HUNK_LINES = 10;

/** Numbers stand for the terms: they are far quicker to pair and to look up than strings. */
interface Terms {
  stems: number[];
  /** Pairs of neighbouring tokens with the names blanked, which tell a condition from a signature or a message. */
  shape: number[];
}

/** Keeps a pair a small integer. Past this many kinds of token, some pairs would share a number. */
const PAIR_BASE = 2 ** 15;

/** How like each of the threads a place is, from 0 to 1. Rarity is counted among these threads alone. */
export function threadScorer(threads: readonly PastThread[]): (place: ReadPlace) => Float64Array {
  const read = termReader();
  const likeness = (weight: number) => ({ weight, ...termIndex(threads.length) });
  const language = likeness(WEIGHTS.language);
  const role = likeness(WEIGHTS.role);
  const path = likeness(WEIGHTS.path);
  const words = likeness(WEIGHTS.words);
  const shape = likeness(WEIGHTS.shape);
  const comment = likeness(WEIGHTS.comment);

  threads.forEach((thread, at) => {
    language.add(at, [extensionOf(thread.path)], 1);
    role.add(at, [roleOf(thread.path)], 1);
    path.add(at, read(thread.path).stems, 1);
    comment.add(at, read(thread.body.slice(0, BODY_LENGTH)).stems, 1);
    hunkEnd(thread.hunk, HUNK_LINES).forEach(({ text }, index, lines) => {
      const terms = read(text);
      const weight = FADE ** (lines.length - 1 - index);
      words.add(at, terms.stems, weight);
      shape.add(at, terms.shape, weight);
    });
  });

  return (place) => {
    const scores = new Float64Array(threads.length);
    const compare = ({ weight, cosines }: typeof path, terms: Term[]) => addRoots(scores, cosines(terms), weight);
    const code = read(place.lines.map(({ text }) => text).join("\n"));
    const pathStems = read(place.path).stems;
    if (place.path) {
      compare(language, [extensionOf(place.path)]);
      compare(role, [roleOf(place.path)]);
      compare(path, pathStems);
    }
    compare(words, code.stems);
    compare(shape, code.shape);
    compare(comment, pathStems.concat(code.stems));
    return scores;
  };
}

/** The root lets a little likeness in several ways outweigh much in one. */
function addRoots(scores: Float64Array, cosines: Float64Array, weight: number): void {
  for (let at = 0; at < scores.length; at++) scores[at] = (scores[at] ?? 0) + weight * Math.sqrt(cosines[at] ?? 0);
}

/** Only the numbers of one reader can be compared. It analyses each distinct token once. */
function termReader(): (text: string) => Terms {
  const stemNumber = numbering();
  const kindNumber = numbering();
  const lineBreak = kindNumber("\n");
  const known = new Map<string, { stems: number[]; kind: number }>();

  return (text) => {
    const terms: Terms = { stems: [], shape: [] };
    let previous = lineBreak;
    for (const token of `${text}\n`.match(/\w+|[^\w\s]{1,2}|\n/g) ?? []) {
      let read = known.get(token);
      if (!read) {
        read = { stems: prefixStems(token).map(stemNumber), kind: kindNumber(kindOf(token)) };
        known.set(token, read);
      }
      for (const stem of read.stems) terms.stems.push(stem);
      if (previous !== lineBreak || read.kind !== lineBreak) terms.shape.push(previous * PAIR_BASE + read.kind);
      previous = read.kind;
    }
    return terms;
  };
}

function numbering(): (text: string) => number {
  const numbers = new Map<string, number>();
  return (text) => {
    const number = numbers.get(text) ?? numbers.size;
    numbers.set(text, number);
    return number;
  };
}

/** Short lower-case words are kept, as the keywords of every language are among them. */
function kindOf(token: string): string {
  if (/^([a-z]{2,6}|\W+)$/.test(token)) return token;
  if (/^\d/.test(token)) return "0";
  return /^[A-Z_]+$/.test(token) ? "A" : "a";
}
