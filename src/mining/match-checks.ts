import { groupBy } from "../collections.js";
import { termsOf } from "../text/extract-terms.js";
import { centroidOf, heaviestTerms } from "../text/tf-idf.js";
import { countPulls, tallyByPull } from "./count-pulls.js";
import { isPlain } from "./discover/find-names.js";
import { areaOf } from "./discover/name-area.js";
import { inTheirWords } from "./discover/word-rule.js";
import type { AskIndex } from "./index-asks.js";
import type { Catalogue, Check } from "./load-catalogue.js";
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
const MIN_NAMING_PULLS = 2;

/** A pattern for each check that some of these asks raise. */
export function matchChecks(asks: Ask[], index: AskIndex, catalogue: Catalogue): Pattern[] {
  const { checks } = catalogue;
  const caught = asks.flatMap((ask) => ask.checks.map((check) => ({ ask, ...check })));
  const open = asks.filter((ask) => ask.checks.length === 0 && ask.sentences.some(({ stance }) => stance !== "states"));
  const matches = groupBy([...caught, ...lookalikes(open, caught, index, checks)], ({ id }) => id);
  return checks.flatMap(({ examples: _, onlyWhere, ...check }) => {
    const ranked = matches
      .get(check.id)
      ?.map(({ ask, strength }) => ({ ask, fit: strength * quotability(ask) }))
      .sort((a, b) => b.fit - a.fit);
    if (!ranked) return [];
    const own = ranked.map(({ ask }) => ask);
    const pattern: Pattern = { ...check, check: check.id, origin: "catalogue", asks: own };
    const isOwn = check.nature === "convention" || (onlyWhere !== undefined && namesThings(own, index));
    return isOwn ? asConvention(pattern, index, catalogue) : pattern;
  });
}

/** The names that an ask writes as code, other than a variable's plain word, a file or a test. */
function namesIn(ask: Ask, index: AskIndex): string[] {
  return index
    .symbolsOf(ask)
    .filter((name) => ask.text.includes(`\`${name}`) && !isPlain(name) && !/\/|^test/.test(name));
}

/** A check of the project's field is the project's own once reviewers have tied it to their code, on several pulls. */
function namesThings(asks: Ask[], index: AskIndex): boolean {
  return countPulls(asks.filter((ask) => index.symbolsOf(ask).some((name) => !isPlain(name)))) >= MIN_NAMING_PULLS;
}

/** The catalogue's words hold anywhere, so the project's names and a reviewer's sentence on its code are added. */
function asConvention(pattern: Pattern, index: AskIndex, catalogue: Catalogue): Pattern {
  const { asks, title, kind } = pattern;
  const naming = asks.filter((ask) => namesIn(ask, index).length > 0);
  const sentences = naming.flatMap((ask) => ask.sentences).filter(({ text }) => text.includes("`"));
  const why = `${pattern.why} ${inTheirWords(naming, new Set(sentences), catalogue)}`.trim();
  const convention: Pattern = { ...pattern, nature: "convention", area: areaOf(asks, index), why };
  // A requirement is made of the whole change, whatever was named beside it.
  if (kind === "approval" || naming.length === 0) return convention;
  const symbols = tallyByPull(naming, (ask) => namesIn(ask, index).slice(0, 2)).map(([name]) => name);
  return { ...convention, symbols, naming: `${title.replace(/\.$/, "")} (raised on {names}).` };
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
