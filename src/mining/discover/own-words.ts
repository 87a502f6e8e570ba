import { isEnglish } from "../../text/english.js";
import { stemOf } from "../../text/extract-terms.js";
import { splitWords } from "../../text/words.js";
import type { AskIndex } from "../index-asks.js";
import type { Catalogue } from "../load-catalogue.js";

/** A word of jargon, or two words that stand together with only small words between them. */
export interface OwnPhrase {
  /** The stems, in alphabetical order. */
  key: string;
  words: string[];
}

/** Tells a project's vocabulary, which its paths, names and pull titles use, from that of reviews at large. */
export interface OwnWords {
  phrasesIn(text: string): OwnPhrase[];
}

const MAX_GAP = 2;

export function ownWordsOf(index: AskIndex, catalogue: Catalogue): OwnWords {
  const texts = new Set(
    index.asks.flatMap((ask) => [
      ask.feedback.comment.path ?? "",
      ask.feedback.pull.title ?? "",
      ...index.symbolsOf(ask),
    ]),
  );
  const used = [...texts].map(splitWords);
  const isJargon = (word: string) => word.length > 2 && stemOf(word) && !catalogue.knows(word) && !isEnglish(word);
  const jargon = new Set([...new Set(used.flat())].filter(isJargon));
  const pairs = new Set(used.flatMap((words) => pairsIn(words, 0).map(({ key }) => key)));
  return {
    phrasesIn(text) {
      const words = splitWords(text);
      return [
        ...words.filter((word) => jargon.has(word)).map((word) => ({ key: stemOf(word), words: [word] })),
        ...pairsIn(words, MAX_GAP).filter(({ key }) => pairs.has(key)),
      ];
    },
  };
}

function pairsIn(words: string[], maxGap: number): OwnPhrase[] {
  const pairs: OwnPhrase[] = [];
  let [last, lastStem] = [0, ""];
  for (const [at, stem] of words.map(stemOf).entries()) {
    if (!stem) continue;
    if (lastStem && at - last <= maxGap + 1) {
      pairs.push({
        key: stem < lastStem ? `${stem} ${lastStem}` : `${lastStem} ${stem}`,
        words: words.slice(last, at + 1),
      });
    }
    [last, lastStem] = [at, stem];
  }
  return pairs;
}
