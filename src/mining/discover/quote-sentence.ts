import { squeezeSpace } from "../../text/clip.js";
import { splitWords } from "../../text/words.js";
import type { Catalogue, Trait } from "../load-catalogue.js";
import type { Ask } from "../types.js";

export type AskSentence = Ask["sentences"][number];

/** A reviewer's whole sentence. */
export interface Quoted {
  text: string;
  traits: Set<Trait>;
}

const MIN_WORDS = 3;
const MAX_LENGTH = 260;

/** "nit:", "[P1]" or a commit's hash, before the sentence proper. */
const LABEL =
  /^(?:\[[^[\]]{1,20}\]:? |(?:(?:[\p{L}\d-]{1,12} )?(?:[Nn]it(?:pick)?|[Nn]ote|[Mm]inor)|[A-Z]{1,8}\d?(?:\(\w{1,12}\))?|[\da-f]{7,40}): )+/u;
/** It leads into code or a list, trails off, or cites a pull, a commit or a line. */
const UNFINISHED =
  /(?:[:,;：]|\.\.\.?|…|\b(?:e\.g|i\.e)\.)$|^[^\p{L}`]|#\d|\b(?=[a-f]*\d)[\da-f]{7,40}\b|\b\d{4,}\b|\bs\/| -> |[:;]-?[()DP]/u;
/** Before a verb or a small word, "this" stands for something that the reader cannot see. */
const PRONOUN = /\bthis\b(?! (?!\w+s\b|(?:can|will|may|should|must|to|in|on|for|and|or|with|as)\b)[\w`])/i;
const CODE_SPAN = /`[^`]*`/g;

/** Undefined for a fragment, and for a sentence that lost a link or a mention when it was read. */
export function quoteSentence({ text: sentence }: AskSentence, ask: Ask, catalogue: Catalogue): Quoted | undefined {
  const text = sentence.replace(LABEL, "");
  if (text.length > MAX_LENGTH || UNFINISHED.test(text) || !isBalanced(text)) return undefined;
  const words = splitWords(text.replace(CODE_SPAN, " code "));
  const traits = new Set(catalogue.traits(words));
  if (words.length < MIN_WORDS || !isWritten(text, ask)) return undefined;
  if (PRONOUN.test(text)) traits.add("leans");
  const capitalised = text.replace(/^\p{Ll}(?=\p{Ll}*['’ ,])/u, (initial) => initial.toUpperCase());
  return { text: /[.!?。！？]["')]?$/.test(text) ? capitalised : `${capitalised}.`, traits };
}

function isBalanced(text: string): boolean {
  const count = (mark: string) => text.split(mark).length - 1;
  return count("`") % 2 === 0 && count('"') % 2 === 0 && count("(") === count(")");
}

/** The comment holds these very words, and they end a sentence there or end the comment's prose. */
function isWritten(text: string, { feedback }: Ask): boolean {
  const body = squeezeSpace(feedback.comment.body.replaceAll("**", ""));
  const at = body.indexOf(text);
  return at >= 0 && (/[.!?。！？]["')]?$/.test(text) || at + text.length === body.length);
}
