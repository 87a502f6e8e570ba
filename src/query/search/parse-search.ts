import { InputError } from "../../errors.js";
import { squeezeSpace } from "../../text/clip.js";

/** A word or a quoted phrase of a search. */
export interface SearchTerm {
  /** As typed, without its quotes. */
  text: string;
  /** The text index holds its words. It cannot split Chinese or Thai, and holds no symbols. */
  indexed: boolean;
  /** Only the text as typed will do: without its symbols, `c++` is another word. */
  literal: boolean;
  /** Holds Chinese or Japanese. */
  unspaced: boolean;
  prefix: boolean;
}

const MAX_CHARACTERS = 1000;
const MAX_TERMS = 64;

/** Nothing that a person types is syntax, apart from quotes around a phrase and a `*` that ends a word. */
export function parseSearch(typed: string): SearchTerm[] {
  if (typed.length > MAX_CHARACTERS) {
    throw new InputError("The text is over the limit of 1,000 characters. Shorten it, or give code to --like.");
  }
  const text = typed.normalize("NFC").replace(/[“”„]/g, '"').replaceAll("\0", " ");
  const terms = [...text.matchAll(/"([^"]*)"(?=[\s,.;:?!]|$)|\S+/g)]
    .map(([word, phrase]) => (phrase === undefined ? wordTerm(word) : toTerm(squeezeSpace(phrase))))
    .filter((term) => term.text !== "");
  if (terms.length === 0) throw new InputError("There is nothing to search for. Give some text, or --like FILE.");
  if (terms.length > MAX_TERMS) {
    throw new InputError(`The text is over the limit of ${MAX_TERMS} words. Shorten it, or give code to --like.`);
  }
  return terms;
}

function wordTerm(word: string): SearchTerm {
  const unpaired = word.split('"').length % 2 === 0;
  const bare = (unpaired ? word.replace(/^"|"$/, "") : word)
    .replace(/^`([^`]+)`/, "$1")
    .replace(/^(\w[\w.-]*\w)[,.;:?!]$/, "$1");
  const starred = /^[^*]*[^\s*.]{2}\*$/.test(bare);
  return toTerm(starred ? bare.slice(0, -1) : bare || word, starred);
}

export function toTerm(text: string, prefix = false): SearchTerm {
  // Compiling a Unicode class takes longer than most searches.
  if (/^[ -~]*$/.test(text)) {
    const letters = text.replace(/[^a-z\d]/gi, "").length;
    const literal = letters < 3 && letters < text.length && !/^[\w ]+$/.test(text);
    return { text, indexed: letters > 0, literal: literal || letters === 0, unspaced: false, prefix };
  }
  const unspaced = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]/u.test(text);
  const indexed =
    !unspaced && /[\p{L}\p{N}]/u.test(text) && !/[\p{Script=Thai}\p{Script=Lao}\p{Script=Khmer}]/u.test(text);
  // Korean attaches its particles to the end of a word.
  return { text, indexed, literal: !indexed, unspaced, prefix: prefix || /\p{Script=Hangul}$/u.test(text) };
}
