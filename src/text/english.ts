import { readFileSync } from "node:fs";
import { words as functionWords } from "natural/lib/natural/util/stopwords.js";
import { packageFile } from "../files/package-file.js";
import { once } from "../once.js";

/** WordNet's words, one a line, as the build lists them. It has no function words. */
const dictionary = once(
  () => new Set([...functionWords, ...readFileSync(packageFile("dist/vendor/english-words.txt"), "utf8").split("\n")]),
);

/** WordNet lists no inflected forms. */
const INFLECTIONS: [RegExp, string][] = [
  [/s$/, ""],
  [/(?:es|ed|ing|er|est|ly)$/, ""],
  [/(?:ed|ing|er|est)$/, "e"],
  [/(?:ies|ied|ier|iest)$/, "y"],
  [/(\w)\1(?:ed|ing|er|est)$/, "$1"],
];

/** Whether a word in lower case is in the dictionary. */
export function isEnglish(word: string): boolean {
  if (/\d/.test(word)) return false;
  const known = dictionary();
  return known.has(word) || INFLECTIONS.some(([ending, stem]) => known.has(word.replace(ending, stem)));
}
