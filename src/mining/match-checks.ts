import { groupBy } from "../collections.js";
import { termsOf } from "../text/extract-terms.js";
import { centroidOf, heaviestTerms } from "../text/tf-idf.js";
import { countPulls } from "./count-pulls.js";
import { isPlain } from "./discover/find-names.js";
import { areaOf } from "./discover/name-area.js";
import type { AskSentence } from "./discover/quote-sentence.js";
import type { Discovery } from "./discover/to-pattern.js";
import { illustrate, instancesOf, wordingsOf } from "./discover/word-rule.js";
import type { AskIndex } from "./index-asks.js";
import type { Check } from "./load-catalogue.js";
import type { Ask, Pattern } from "./types.js";

interface Match {
  ask: Ask;
  id: string;
  strength: number;
}

/** An ask that no cue catches joins a check when it is this close to the check's examples and to the asks that were caught. */
const MIN_LIKENESS = 0.42;
const MIN_CAUGHT = 8;
const PROFILE_TERMS = 25;
/** Only the asks that fit a check best may illustrate it. */
const SUREST = 8;
/** Advice for any project that no detector enforces is padding, unless it is given on this share of the pulls, or on so many. */
const OFTEN = { share: 0.025, pulls: 15 };
const MIN_NAMING_PULLS = 2;

/** A pattern for each check that some of these asks raise. */
export function matchChecks(asks: Ask[], discovery: Discovery): Pattern[] {
  const { index } = discovery;
  const { checks } = discovery.catalogue;
  const caught = asks.flatMap((ask) => ask.checks.map((check) => ({ ask, ...check })));
  const open = asks.filter((ask) => ask.checks.length === 0 && ask.sentences.some(({ stance }) => stance !== "states"));
  const matches = groupBy([...caught, ...lookalikes(open, caught, index, checks)], ({ id }) => id);
  const often = Math.min(OFTEN.pulls, OFTEN.share * countPulls(index.asks));
  return checks.flatMap(({ examples: _, onlyWhere, ...check }) => {
    const ranked = matches
      .get(check.id)
      ?.map(({ ask, strength }) => ({ ask, fit: strength * quotability(ask) }))
      .sort((a, b) => b.fit - a.fit);
    if (!ranked) return [];
    const own = ranked.map(({ ask }) => ask);
    const pattern: Pattern = { ...check, check: check.id, origin: "catalogue", asks: own };
    const isOwn = check.nature === "convention" || (onlyWhere !== undefined && namesThings(own, index));
    if (isOwn) return asConvention(pattern, discovery);
    return onlyWhere || check.detectors.length > 0 || countPulls(own) >= often ? pattern : [];
  });
}

/** A check of the project's field is the project's own once reviewers have tied it to their code, on several pulls. */
function namesThings(asks: Ask[], index: AskIndex): boolean {
  return countPulls(asks.filter((ask) => index.symbolsOf(ask).some((name) => !isPlain(name)))) >= MIN_NAMING_PULLS;
}

/** The catalogue's words hold anywhere, so a reviewer's sentence in the project's own words is added. */
function asConvention(pattern: Pattern, { index, catalogue, ownWords }: Discovery): Pattern {
  const { asks, title } = pattern;
  const isOwn = ({ text }: AskSentence) => ownWords.phrasesIn(text).length > 0;
  const wordings = wordingsOf(asks.slice(0, SUREST), isOwn, catalogue);
  const best = wordings.find(({ isClear }) => isClear);
  return {
    ...pattern,
    nature: "convention",
    area: areaOf(asks, index),
    title: illustrate(title.replace(/\.$/, ""), best),
    naming: best ? undefined : pattern.naming,
    why: `${pattern.why} ${instancesOf(wordings.filter((wording) => wording !== best))}`.trim(),
  };
}

/** Each history has its own words for a check. They are learnt from the asks that its cues caught. */
function lookalikes(open: Ask[], caught: Match[], index: AskIndex, checks: Check[]): Match[] {
  const byCheck = groupBy(caught, ({ id }) => id);
  const profiles = checks.flatMap(({ id, examples, weight }) => {
    const own = byCheck.get(id) ?? [];
    if (own.length < MIN_CAUGHT || weight < 1) return [];
    const centroid = centroidOf([
      ...own.map(({ ask }) => index.vectorOf(ask)),
      ...examples.map((example) => index.weigh(termsOf(example))),
    ]);
    const length = Math.sqrt([...centroid.values()].reduce((sum, value) => sum + value ** 2, 0));
    return heaviestTerms(centroid, PROFILE_TERMS).map((term) => ({
      id,
      term,
      weight: (centroid.get(term) ?? 0) / length,
    }));
  });
  // A check is unknown to a repository of another field, whatever words its asks share.
  const raisedIn = new Set(caught.map(({ id, ask }) => `${id} ${ask.feedback.pull.repo}`));
  const byTerm = groupBy(profiles, ({ term }) => term);

  return open.flatMap((ask) => {
    const { terms, weights } = index.vectorOf(ask);
    const likeness = new Map<string, { strength: number; shared: number }>();
    for (const [i, term] of terms.entries()) {
      for (const { id, weight } of byTerm.get(term) ?? []) {
        const { strength = 0, shared = 0 } = likeness.get(id) ?? {};
        likeness.set(id, { strength: strength + weight * (weights[i] as number), shared: shared + 1 });
      }
    }
    const [id, best] = [...likeness].sort(([, a], [, b]) => b.strength - a.strength)[0] ?? [];
    if (!id || !best || !raisedIn.has(`${id} ${ask.feedback.pull.repo}`)) return [];
    return best.shared > 1 && best.strength >= MIN_LIKENESS ? { ask, id, strength: best.strength } : [];
  });
}

/** A whole thought that stands alone makes the best example. */
function quotability({ text, sentences, feedback: { comment, outcome } }: Ask): number {
  const whole = /(?:\.\.\.|[:,])$/.test(text) ? 0.6 : 1;
  const sized = text.length < 40 || text.length > 400 ? 0.7 : 1;
  const direct = sentences.some(({ stance }) => stance === "directs") ? 1 : 0.7;
  const opening = comment.replyTo === null ? 1 : 0.7;
  return whole * sized * direct * opening * (outcome === "disputed" ? 0.4 : 1) * (comment.hunk ? 1.1 : 1);
}
