import type { Rule } from "../skill/skill-schema.js";
import { clipAtWord } from "../text/clip.js";
import { termsOf } from "../text/extract-terms.js";
import { fenceFor, splitSpans } from "../text/sanitise/split-code.js";
import { cleanComment } from "./read/clean-comment.js";

const QUOTE_LENGTH = 400;

/** A word of the rule's title says more of a sentence than a word that its other comments share. */
const TITLE_WEIGHT = 2;

const SENTENCE_END = /(?<=[.!?]["')]?)(?<!\b(?:e\.g|i\.e|vs|cf|etc|resp)\.)\s|(?<=[。！？])/gi;

/**
 * The whole sentences in which a comment asks for what the rule says: all of a short comment, and of a long one the
 * sentence that is most like the rule, with its neighbours. A short suggestion block is kept, since it may be the request.
 */
export function supportingQuote(body: string, rule: Pick<Rule, "title" | "terms">): string {
  const sentences = sentencesIn(body);
  const best = likestSentence(sentences, rule);
  const fits = (some: string[]) => some.join(" ").length <= QUOTE_LENGTH;
  const around = (before: number, after: number) => sentences.slice(Math.max(0, best - before), best + after + 1);
  const chosen = [sentences, around(1, 1), around(0, 1), around(1, 0)].find(fits) ?? around(0, 0);
  const prose = clipAtWord(chosen.join(" "), 2 * QUOTE_LENGTH);

  const [edit] = cleanComment(body).suggestions;
  if (edit === undefined || (prose !== "" && !fits([prose, edit]))) return prose;
  const fence = fenceFor(edit, 3);
  return `${prose}\n${fence}suggestion\n${clipAtWord(edit, QUOTE_LENGTH)}\n${fence}`.trim();
}

/** The index of the sentence that is most like the rule, and of equals the first. */
export function likestSentence(sentences: string[], rule: Pick<Rule, "title" | "terms">): number {
  const [inTitle, inEvidence] = [new Set(termsOf(rule.title)), new Set(rule.terms)];
  const likeness = sentences.map((sentence) =>
    [...new Set(termsOf(sentence))].reduce(
      (total, term) => total + (inTitle.has(term) ? TITLE_WEIGHT : 0) + Number(inEvidence.has(term)),
      0,
    ),
  );
  return likeness.indexOf(likeness.reduce((a, b) => Math.max(a, b), 0));
}

/** A comment's own prose, without what it quotes or pastes. No sentence ends inside a code span. */
export function sentencesIn(body: string): string[] {
  return cleanComment(body).paragraphs.flatMap((paragraph) =>
    splitSpans(paragraph)
      .map(({ code, text }) => (code ? text : text.replace(SENTENCE_END, "\n")))
      .join("")
      .split("\n")
      .filter(Boolean),
  );
}

/** The worthiest sentences that fit, in their order, with an ellipsis where some were left out. */
export function bestSentences(sentences: string[], worth: (sentence: string) => number, length: number): string {
  const ranked = sentences.map((text, at) => ({ text, at, value: worth(text) })).sort((a, b) => b.value - a.value);
  const kept: typeof ranked = [];
  let left = length;
  for (const sentence of ranked) {
    if (kept.length > 0 && sentence.text.length > left) continue;
    kept.push(sentence);
    left -= sentence.text.length + 1;
  }
  return kept
    .sort((a, b) => a.at - b.at)
    .map(({ text, at }, index) => (at > (kept[index - 1]?.at ?? -1) + 1 ? "… " : "") + clipAtWord(text, length))
    .join(" ");
}
