import { distinctBy } from "../../collections.js";
import { once, oncePer } from "../../once.js";
import { termsOf } from "../../text/extract-terms.js";
import { findSymbols } from "../../text/find-symbols.js";
import { countPulls, tallyByPull } from "../count-pulls.js";
import type { Catalogue, Role } from "../load-catalogue.js";
import type { Ask, Pattern } from "../types.js";
import { type AskSentence, quoteSentence } from "./quote-sentence.js";
import { isOtherLanguage } from "./read-ask.js";

/** A sentence that could be shown for a rule. */
interface Wording {
  ask: Ask;
  sentence: AskSentence;
  text: string;
  merit: number;
  /** It says much, can be read without the diff, and does not hedge. */
  isClear: boolean;
  /** It is an order, in words that the other asks use too. */
  speaksForAll: boolean;
}

/** How many of the asks are tried. */
const TRIED = 40;
/** A term belongs to the rule when this share of its pulls use it, and otherwise to one pull. */
const SHARED_TERM = 0.25;
/** A sentence speaks for all the asks when this share of its terms belong to the rule. */
const TYPICAL = 2 / 3;
/** A sentence of fewer terms says no more than the name in it. */
const MIN_TERMS = 3;
const INSTANCES = 2;
/** A sentence that leans on its thread can be followed without it only if it is short. */
const MAX_LEANING = 110;

/** A sentence about a rule's subject, with what it wants done about it where a cue can tell. */
export interface Mention {
  sentence: AskSentence;
  role: Role | undefined;
}

/**
 * The title is the sentence that says what all of these asks say. Where each tells only of its own pull, it is the
 * `statement`, with the best order as an instance. The next best are shown too, and their asks come first.
 */
export function wordRule(
  asks: Ask[],
  mentions: Mention[],
  statement: string,
  catalogue: Catalogue,
): Pick<Pattern, "title" | "why" | "asks"> {
  const roles = new Map(mentions.map(({ sentence, role }) => [sentence, role]));
  const wordings = wordingsOf(asks, (sentence) => roles.has(sentence), catalogue);
  const instructs = ({ sentence, text, isClear }: Wording) =>
    roles.get(sentence) && (sentence.stance === "directs" || isClear) && wholeTerms(text).length >= MIN_TERMS;
  const best = wordings.find(({ speaksForAll }) => speaksForAll) ?? wordings.find(instructs);
  const others = wordings.filter(({ text }) => text !== best?.text);
  return {
    title: best?.speaksForAll ? withoutPlease(best.text) : illustrate(statement, best),
    why: instancesOf(others),
    asks: [...new Set([best?.ask ?? [], others.map(({ ask }) => ask), asks].flat())],
  };
}

export function illustrate(statement: string, instance?: Wording): string {
  return instance ? `${statement}: “${instance.text}”` : `${statement}.`;
}

export function withoutPlease(order: string): string {
  return order.replace(/^Please,? (\p{Ll})/u, (_, initial) => initial.toUpperCase());
}

export function instancesOf(wordings: Wording[]): string {
  const varied = distinctBy(
    distinctBy(wordings, ({ text }) => text),
    ({ ask }) => ask.feedback.pull.url,
  );
  const quotes = varied.slice(0, INSTANCES).map(({ text }) => `“${text}”`);
  return quotes.length > 0 ? `From the reviews: ${quotes.join(" ")}` : "";
}

/** The best first. */
export function wordingsOf(asks: Ask[], isWanted: (sentence: AskSentence) => boolean, catalogue: Catalogue): Wording[] {
  const tried = asks.filter(({ feedback }) => feedback.outcome !== "disputed").slice(-TRIED);
  const usage = once(() => new Map(tallyByPull(tried, termsOfAsk)));
  const least = Math.max(2, SHARED_TERM * countPulls(tried));
  const isShared = (term: string) => (usage().get(term) ?? 0) >= least;
  return tried
    .flatMap((ask) => ask.sentences.filter(isWanted).map((sentence) => ({ ask, sentence })))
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
      const isClear = standsAlone && !traits.has("hedges") && terms.length > MIN_TERMS;
      return { ask, sentence, text, merit, isClear, speaksForAll: standsAlone && isFirm && isTypical };
    })
    .sort((a, b) => b.merit - a.merit);
}

const termsOfAsk = oncePer(({ text }: Ask) => wholeTerms(text));

/** A name counts once, not once for each of its parts. */
function wholeTerms(text: string): string[] {
  const symbols = findSymbols(text);
  const prose = symbols.reduce((rest, symbol) => rest.replaceAll(symbol, " "), text);
  return [...new Set(termsOf(prose, symbols))];
}
