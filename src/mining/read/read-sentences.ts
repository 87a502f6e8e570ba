import { splitWords } from "../../text/words.js";
import type { Concern } from "../../vocabulary.js";
import type { Catalogue, Check, Signal } from "../load-catalogue.js";

/** A sentence, with what the cues say of it. */
export interface Sentence {
  text: string;
  words: string[];
  opensParagraph: boolean;
  signals: Set<Signal>;
  checks: Map<Check, number>;
  concerns: Map<Concern, number>;
}

/** The rest of a run-on sentence is not read. */
const MAX_WORDS = 150;

/** Each further cue of a check adds this share of its strength. */
const FURTHER_CUE = 0.2;

const SENTENCE_END =
  /(?<=[.!?]["')]?)(?<!\b(?:e\.g|i\.e|eg|ie|vs|cf|etc|approx|\d)\.)\s+|(?<=[。！？])|,? (?=but,? (?:can|could|please|would|should|do you|let's|we should) )/i;
const LEAD_IN =
  /^(?:(?:super |small |minor |tiny )?nit(?:pick|s)?|qq?|minor|optional|suggestion|question|note|also|btw|and|but|so|hi|hey|oh|ok|okay|hmm+|actually|then|just|maybe|perhaps)$/;

const PATH_FACTS: [fact: string, path: RegExp][] = [
  ["$tests", /(?:^|\/)(?:tests?|__tests__|spec|e2e)\/|(?:^|\/)(?:test_|conftest)|[._](?:test|spec)\.\w+$/i],
  ["$docs", /\.(?:mdx?|rst|adoc)$|(?:^|\/)docs?\//i],
  ["$benchmarks", /(?:^|[/_])bench(?:marks?)?[/_.]/i],
  ["$native", /\.(?:c|cc|cpp|cu|cuh|h|hpp|hip)$/],
];

/** `path` is the file that the comment is on. */
export function readSentences(paragraphs: string[], path: string | null, catalogue: Catalogue): Sentence[] {
  const pathFacts = PATH_FACTS.filter(([, pattern]) => path && pattern.test(path)).map(([fact]) => fact);
  return paragraphs.flatMap((paragraph) =>
    paragraph.split(SENTENCE_END).flatMap((text, index) => {
      const words = splitWords(text).slice(0, MAX_WORDS);
      return words.length > 0 ? labelSentence(text, words, index === 0, pathFacts, catalogue) : [];
    }),
  );
}

function labelSentence(
  text: string,
  words: string[],
  opensParagraph: boolean,
  pathFacts: string[],
  catalogue: Catalogue,
): Sentence {
  const sentence: Sentence = {
    text,
    words,
    opensParagraph,
    signals: new Set(),
    checks: new Map(),
    concerns: new Map(),
  };
  const facts = [...pathFacts];
  if (/[?？]\W{0,3}$/.test(text)) facts.push("$question");
  if (/`|[a-z][A-Z_]|\w\(\)/.test(text)) facts.push("$code");
  if (words.length <= 7) facts.push("$short");

  // "Nit: maybe drop this" starts, for a cue with ^, at "drop".
  const start = words.findIndex((word) => !LEAD_IN.test(word) && !/^(?:p\d|super|small|high|medium|low)$/.test(word));
  if (words.slice(0, start < 0 ? undefined : start).some((word) => /^(?:nit|minor|optional)/.test(word))) {
    sentence.signals.add("nit");
  }

  const vetoed: Check[] = [];
  for (const label of catalogue.label(start > 0 ? words.slice(start) : words, facts)) {
    if ("signal" in label) sentence.signals.add(label.signal);
    else if ("concern" in label) {
      sentence.concerns.set(label.concern, (sentence.concerns.get(label.concern) ?? 0) + label.strength);
    } else if (label.veto) vetoed.push(label.check);
    else if (label.check.weight > 0) {
      const [known, strength] = [sentence.checks.get(label.check) ?? 0, label.strength * label.check.weight];
      sentence.checks.set(label.check, Math.max(known, strength) + FURTHER_CUE * Math.min(known, strength));
    }
  }
  for (const check of vetoed) sentence.checks.delete(check);
  return sentence;
}
