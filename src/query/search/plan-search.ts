import type { TextQuery } from "../../store/query/search-comments.js";
import { type Term, toTerm } from "./parse-search.js";

/** The words that frame a question, and say nothing of its subject. */
const FRAMING = new Set(
  `a about an and any anyone are as at be before by can did do does for from has have how i if in is it near not of on
   or should that the this to was we what when where who why with you 的 了 是 吗 有 在 这 这个 没有 是否`.split(/\s+/),
);

const texts = (terms: Term[]) => terms.map(({ text }) => text);

/** The ways to find comments that hold every term, the most exact first. */
export function everyTermQueries(terms: Term[]): TextQuery[] {
  const phrases = terms.filter((term) => term.indexed);
  const all = texts(terms);
  const preferred = terms.length > 1 ? [all.join(" "), ...all] : all;
  // A word that touches Chinese text is not a word of its own in the index.
  const amongUnspaced = { phrases: [], substrings: all, unspaced: true, preferred };
  if (terms.some((term) => term.unspaced)) return [amongUnspaced];

  const literal = texts(terms.filter((term) => term.literal));
  const asTyped = all.join(" ");
  const inARow = terms.length > 1 && terms.every(({ indexed, prefix }) => indexed && !prefix);
  return [
    ...(inARow ? [{ phrases: [{ text: asTyped, prefix: false }], substrings: [asTyped], preferred }] : []),
    ...(all.length > literal.length ? [{ phrases, substrings: all, preferred }] : []),
    { phrases, substrings: literal, preferred },
    ...(phrases.length > 0 ? [amongUnspaced] : []),
  ];
}

/** The terms that carry a question's meaning, with a Chinese or Japanese sentence cut into its words. */
export function keyTerms(terms: Term[]): Term[] {
  const split = ({ text }: Term) =>
    [...new Intl.Segmenter("zh", { granularity: "word" }).segment(text)]
      .filter(({ isWordLike, segment }) => isWordLike && segment.length > 1)
      .map(({ segment }) => toTerm(segment));
  return terms
    .flatMap((term) => (term.unspaced ? split(term) : term))
    .filter(({ text }) => !FRAMING.has(text.toLowerCase()));
}

/** The ways to find comments that hold some of the terms. */
export function someTermQueries(terms: Term[]): TextQuery[] {
  const phrases = terms.filter((term) => term.indexed && !term.literal);
  const all = texts(terms);
  return [
    ...(terms.some((term) => term.unspaced) ? [{ phrases: [], substrings: all, unspaced: true, preferred: all }] : []),
    ...(phrases.length > 0 ? [{ phrases, substrings: [], preferred: [] }] : []),
  ].map((query) => ({ ...query, any: true }));
}
