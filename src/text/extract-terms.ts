import stemmer from "natural/lib/natural/stemmers/porter_stemmer.js";
import { packageFile } from "../files/package-file.js";
import { readText } from "../files/read-text.js";
import { findSymbols } from "./find-symbols.js";
import { splitWords } from "./words.js";

const STOP_WORDS = new Set(readText(packageFile("data/stop-words.txt")).replace(/^#.*/gm, "").split(/\s+/));
const UNSPACED = /^[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]$/u;

/** Longer runs are hashes and encoded data. */
const MAX_WORD = 40;

const stems = new Map<string, string>();

/** "" for a word that says nothing. */
export function stemOf(word: string): string {
  if (word.length > MAX_WORD) return "";
  let stem = stems.get(word);
  if (stem === undefined) {
    const empty = STOP_WORDS.has(word) || word.length < 2 || /^\d+$/.test(word);
    stem = empty ? "" : stemmer.stem(word);
    stems.set(word, stem);
  }
  return stem;
}

/** What a text is about, with repeats: word stems, each identifier in parts and whole, and pairs of Han characters. */
export function termsOf(text: string, symbols = findSymbols(text)): string[] {
  const words = splitWords(symbols.length > 0 ? text.replace(/([a-z]{2})(?=[A-Z])/g, "$1 ") : text);
  const terms = symbols.map((symbol) => symbol.toLowerCase());
  for (let at = 0; at < words.length; at++) {
    const word = words[at] as string;
    const next = words[at + 1] ?? "";
    const term = word.length === 1 && UNSPACED.test(word) && UNSPACED.test(next) ? word + next : stemOf(word);
    if (term) terms.push(term);
  }
  return terms;
}
