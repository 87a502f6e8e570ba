import { groupBy, tally } from "../../collections.js";
import { stemOf } from "../../text/extract-terms.js";
import { findSymbols } from "../../text/find-symbols.js";
import { asksOf, countPulls } from "../count-pulls.js";
import type { Ask } from "../types.js";
import type { OwnPhrase } from "./own-words.js";
import type { AskSentence } from "./quote-sentence.js";
import { isBrief, isOtherLanguage, underReview } from "./read-ask.js";
import { roleIn, statementOf } from "./read-role.js";
import type { Discovered, Discovery } from "./to-pattern.js";
import { illustrate, wordRule } from "./word-rule.js";

interface Use extends OwnPhrase {
  ask: Ask;
  sentence: AskSentence;
}

/** Of the asks that use a phrase's rarer word, this share must be requests with the whole phrase. */
const MIN_BOND = 0.15;
/** Of those requests, this share must be on a change that lacks the phrase. Otherwise it is only their topic. */
const MIN_BROUGHT_UP = 0.6;
const MIN_AIMING_PULLS = 2;
/** When more than this share raise one check, the catalogue has a better title for the request. */
const MAX_FORESEEN = 0.4;
/** Wording is the slow step, so it reads the latest uses of the commonest phrases. A skill has no room for more. */
const MAX_WORDED = 400;
const SAMPLE = 40;

/** Requests that recur in the project's own rare words. */
export function findPhrases(discovery: Discovery): Discovered[] {
  const { index, ownWords, recurs } = discovery;
  const asksWith = new Map(index.vocabulary.map((term, at) => [term, index.postings[at]?.length ?? 0]));
  const uses = index.asks.flatMap((ask) =>
    requestsIn(ask).flatMap((sentence) =>
      ownWords.phrasesIn(sentence.text).map(({ key, words }) => ({ key, words, ask, sentence })),
    ),
  );

  const recurring = [...groupBy(uses, ({ key }) => key)].flatMap(([key, all]) => {
    const bond = asksOf(all).length / Math.min(...key.split(" ").map((stem) => asksWith.get(stem) ?? all.length));
    if (bond < MIN_BOND || !recurs(asksOf(all))) return [];
    const broughtUp = all.filter(isBroughtUp);
    const asks = asksOf(broughtUp);
    if (!recurs(asks) || broughtUp.length < MIN_BROUGHT_UP * all.length) return [];
    const foreseen = tally(asks.flatMap(({ checks }) => checks.map(({ id }) => id)))[0]?.[1] ?? 0;
    return foreseen > MAX_FORESEEN * asks.length ? [] : { uses: broughtUp, asks, bond: Math.min(1, bond) };
  });
  return recurring
    .sort((a, b) => b.asks.length - a.asks.length)
    .slice(0, MAX_WORDED)
    .flatMap(({ uses, asks, bond }) => toDiscovered(uses.slice(-SAMPLE), asks, bond, discovery));
}

function requestsIn(ask: Ask): AskSentence[] {
  const { comment } = ask.feedback;
  if (comment.replyTo !== null) return [];
  const brief = comment.kind === "inline" && isBrief(ask);
  return ask.sentences
    .filter(({ text }) => ask.quote?.includes(text) ?? true)
    .filter(({ stance }) => stance === "directs" || (brief && !isOtherLanguage(ask)));
}

function isBroughtUp({ ask, words }: Use): boolean {
  const seen = underReview(ask).toLowerCase();
  return words.some((word) => stemOf(word) && !seen.includes(word.replace(/s$/, "")));
}

function toDiscovered(uses: Use[], asks: Ask[], bond: number, { catalogue }: Discovery): Discovered[] {
  const mentions = uses.map((use) => {
    const spelling = spellingOf(use);
    return { ...use, spelling, role: roleIn(use.sentence, spelling, catalogue) };
  });
  const aimed = mentions.filter(({ role }) => role);
  // Unless reviewers say what to do about a phrase, it is a mere topic.
  if (countPulls(asksOf(aimed)) < MIN_AIMING_PULLS) return [];
  const [[spelling]] = tally(mentions.map((mention) => mention.spelling)) as [[string, number]];
  const symbols = findSymbols(spelling).includes(spelling) ? [spelling] : undefined;
  const statement = statementOf(undefined, symbols ? `\`${spelling}\`` : spelling);
  const rule = wordRule(asks, mentions, statement, catalogue);
  // Unless a sentence speaks for all the asks, it takes two words, and hunks to show that the code lacked them.
  const isBorneOut =
    uses[0]?.words.length !== 1 && countPulls(asks.filter(({ feedback }) => feedback.comment.hunk)) > 1;
  const isWorded = !rule.title.startsWith(statement) || (isBorneOut && rule.title !== illustrate(statement));
  return isWorded ? [{ id: spelling, ...rule, symbols, confidence: bond / 2 }] : [];
}

/** As the reviewer wrote it, with the rest of any name that it is part of. */
function spellingOf({ words, sentence }: Use): string {
  const pattern = new RegExp(`\\w{0,40}${words.join("[^\\p{L}\\p{N}]{1,3}")}\\w{0,40}`, "iu");
  return pattern.exec(sentence.text)?.[0].replaceAll("`", "") ?? words.join(" ");
}
