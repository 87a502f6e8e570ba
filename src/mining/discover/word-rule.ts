import { distinctBy } from "../../collections.js";
import { termsOf } from "../../text/extract-terms.js";
import { findSymbols } from "../../text/find-symbols.js";
import { countPulls, tallyByPull } from "../count-pulls.js";
import type { Catalogue } from "../load-catalogue.js";
import type { Ask, Pattern } from "../types.js";
import { isOtherLanguage } from "./own-words.js";
import { type AskSentence, quoteSentence } from "./quote-sentence.js";

/** A sentence that could be shown for a rule. */
interface Wording {
  ask: Ask;
  text: string;
  merit: number;
  /** It is an order, in words that the other asks use too. */
  speaksForAll: boolean;
}

/** How many of the asks are tried. */
const TRIED = 40;
/** A term belongs to the rule when this share of its pulls use it, and otherwise to one pull. */
const SHARED_TERM = 0.25;
/** A sentence speaks for all the asks when this share of its terms belong to the rule. */
const TYPICAL = 2 / 3;
/** With no name in it, a sentence of fewer terms says too little. */
const MIN_TERMS = 3;
const INSTANCES = 2;
/** A sentence that leans on its thread can be followed without it only if it is short. */
const MAX_LEANING = 110;

/**
 * The title is the one of `sentences` that says what all of these asks say. Where each tells only of its own pull, the
 * title is the plain `statement`. The best of the others are shown as instances, and their asks come first.
 */
export function wordRule(
  asks: Ask[],
  sentences: Set<AskSentence>,
  statement: string,
  catalogue: Catalogue,
): Pick<Pattern, "title" | "why" | "asks"> {
  const wordings = wordingsOf(asks, sentences, catalogue);
  const typical = wordings.find(({ speaksForAll }) => speaksForAll);
  const others = wordings.filter(({ text }) => text !== typical?.text);
  return {
    title: typical?.text.replace(/^Please,? (\p{Ll})/u, (_, initial) => initial.toUpperCase()) ?? statement,
    why: instancesOf(others),
    asks: [...new Set([typical?.ask ?? [], others.map(({ ask }) => ask), asks].flat())],
  };
}

/** The best of `sentences`, quoted, or "" when none is whole. */
export function inTheirWords(asks: Ask[], sentences: Set<AskSentence>, catalogue: Catalogue): string {
  return instancesOf(wordingsOf(asks, sentences, catalogue).slice(0, 1));
}

function instancesOf(wordings: Wording[]): string {
  const varied = distinctBy(
    distinctBy(wordings, ({ text }) => text),
    ({ ask }) => ask.feedback.pull.url,
  );
  const quotes = varied.slice(0, INSTANCES).map(({ text }) => `“${text}”`);
  return quotes.length > 0 ? `From the reviews: ${quotes.join(" ")}` : "";
}

/** The best first. */
function wordingsOf(asks: Ask[], sentences: Set<AskSentence>, catalogue: Catalogue): Wording[] {
  const tried = asks.filter(({ feedback }) => feedback.outcome !== "disputed").slice(-TRIED);
  const usage = new Map(tallyByPull(tried, ({ text }) => wholeTerms(text)));
  const least = Math.max(2, SHARED_TERM * countPulls(tried));
  const isShared = (term: string) => (usage.get(term) ?? 0) >= least;
  return tried
    .flatMap((ask) => ask.sentences.filter((each) => sentences.has(each)).map((sentence) => ({ ask, sentence })))
    .flatMap(({ ask, sentence }) => {
      const quoted = quoteSentence(sentence, ask, catalogue);
      if (!quoted || quoted.traits.has("passing")) return [];
      const { text, traits } = quoted;
      const orders = sentence.stance === "directs" || isOtherLanguage(ask);
      if (!orders && !(sentence.stance === "states" && traits.has("explains"))) return [];
      const terms = wholeTerms(text);
      const shared = terms.filter(isShared).length;
      const standsAlone = !traits.has("leans") && !traits.has("points");
      if (!standsAlone && text.length > MAX_LEANING) return [];
      const isFirm = orders && !traits.has("hedges") && !/[?？]$/.test(text);
      const names = findSymbols(text).map((symbol) => symbol.toLowerCase());
      const isTypical =
        shared >= TYPICAL * terms.length && names.every(isShared) && (shared >= MIN_TERMS || names.length > 0);
      const merit =
        shared / (terms.length + 2) + (Number(standsAlone) + Number(isFirm) + Number(traits.has("explains"))) / 4;
      return { ask, text, merit, speaksForAll: standsAlone && isFirm && isTypical };
    })
    .sort((a, b) => b.merit - a.merit);
}

/** A name counts once, not once for each of its parts. */
function wholeTerms(text: string): string[] {
  const symbols = findSymbols(text);
  const prose = symbols.reduce((rest, symbol) => rest.replaceAll(symbol, " "), text);
  return [...new Set(termsOf(prose, symbols))];
}
