import { squash } from "../../config/match-category.js";
import { countPulls, tally } from "../count-values.js";
import { termsOf } from "../extract-terms.js";
import type { AskIndex } from "../index-asks.js";
import type { Catalogue, Role } from "../load-catalogue.js";
import type { Ask } from "../types.js";
import type { Candidate } from "./find-subjects.js";
import { type Mention, readMention } from "./read-role.js";
import { centroidOf, dot, heaviest } from "./weigh-terms.js";

/** Asks that want the same done about one subject. */
export interface SharedRequest {
  role: Role | undefined;
  mentions: Mention[];
  /** The mentions' asks and those that say the same without naming the subject, the most typical first. */
  asks: Ask[];
  confidence: number;
}

/** How many asks are read to judge a candidate. */
const SAMPLE = 40;
const MIN_AGREEMENT = 0.42;
/** A word that accompanies the subject must be this much commoner there than in all asks. */
const MIN_COMPANION_LIFT = 6;
const MIN_LIKENESS = 0.22;
const MAX_POSTING = 2000;

/** Undefined when the candidate's asks share only a topic, or ask for what a check has foreseen. */
export function testRequest(candidate: Candidate, index: AskIndex, catalogue: Catalogue): SharedRequest | undefined {
  const { subject, asks } = candidate;
  const read = (some: Ask[]) => some.flatMap((ask) => readMention(ask, subject, catalogue) ?? []);
  const sample = asks.slice(-SAMPLE);
  const share = <T>(items: T[], test: (item: T) => boolean) => items.filter(test).length / sample.length;
  if (share(sample, (ask) => ask.sentences.some(({ stance }) => stance === "directs")) < 0.4) return undefined;

  if (subject.symbol && catalogue.knows(subject.symbol) && share(sample, ({ checks }) => checks.length > 0) >= 0.5)
    return undefined;

  const spelt = squash(subject.symbol ?? subject.term);
  if (share(sample, ({ feedback }) => squash(feedback.pull.title ?? "").includes(spelt)) >= 0.4) return undefined;

  const companions = companionsOf(sample, termsOf(subject.symbol ?? "").concat(subject.term), index);
  const company = (ask: Ask) => index.vectorOf(ask).terms.filter((term) => companions.includes(term)).length;
  const accompanied = (ask: Ask) => company(ask) > 0;
  // A name from the code can be a rule alone. A plain word needs the same words around it each time.
  const named = subject.symbol !== undefined && !/^[A-Za-z][a-z]*$/.test(subject.symbol);
  if (!subject.symbol && (companions.length < 2 || share(sample, (ask) => company(ask) > 1) < MIN_AGREEMENT))
    return undefined;

  const sampled = read(sample);
  const [role] = tally(sampled.flatMap((mention) => mention.role ?? []))[0] ?? [];
  const byRole = share(sampled, (mention) => role !== undefined && mention.role === role);
  const byWords = share(sampled, ({ ask, sentence }) => accompanied(ask) && sentence.stance === "directs");
  const agreement = named
    ? Math.max(byRole, byWords)
    : subject.symbol
      ? Math.max(byRole - 0.2, byWords)
      : byWords - 0.15;
  // Three asks agree by chance more easily than eight.
  if (agreement < MIN_AGREEMENT + 0.5 / sample.length) return undefined;

  const mentions = [...read(asks.slice(0, -SAMPLE)), ...sampled].filter(
    ({ ask, sentence, role: own }) =>
      (role !== undefined && own === role) ||
      accompanied(ask) ||
      (named && own === undefined && (sentence.stance === "directs" || ask.text.length < 80)),
  );
  const core = mentions.map(({ ask }) => ask);
  return {
    role,
    mentions,
    asks: withLookalikes(core, index),
    confidence: agreement * (countPulls(core) >= 5 ? 1 : 0.8),
  };
}

/** The other words that a good part of the asks use, on several pulls. */
function companionsOf(asks: Ask[], own: string[], index: AskIndex): number[] {
  const vectors = asks.map(index.vectorOf);
  const needed = Math.max(3, 0.35 * asks.length);
  const all = Int32Array.from(([] as number[]).concat(...vectors.map(({ terms }) => terms))).sort();
  const companions: number[] = [];
  for (let start = 0, end = 0; start < all.length; start = end) {
    const term = all[start] as number;
    while (all[end] === term) end++;
    if (end - start < needed) continue;
    const usual = (index.postings[term]?.length ?? 0) / index.asks.length;
    const word = index.vocabulary[term] as string;
    if (
      (end - start) / asks.length < Math.min(0.5, MIN_COMPANION_LIFT * usual) ||
      own.includes(word) ||
      index.isTopic(word)
    )
      continue;
    if (countPulls(asks.filter((_, at) => vectors[at]?.terms.includes(term))) >= 3) companions.push(term);
  }
  return companions;
}

function withLookalikes(core: Ask[], index: AskIndex): Ask[] {
  const centroid = centroidOf(core.map(index.vectorOf));
  const likeness = (ask: Ask) => dot(index.vectorOf(ask), centroid) / core.length;
  const holders = heaviest(centroid, 6).flatMap((term) => index.postings[term]?.slice(-MAX_POSTING) ?? []);
  const lookalikes = tally(holders)
    .filter(([, shared]) => shared >= 2)
    .map(([position]) => index.asks[position] as Ask)
    .filter((ask) => ask.checks.length === 0 && likeness(ask) >= MIN_LIKENESS);
  return [...new Set([...core, ...lookalikes])]
    .map((ask) => ({ ask, likeness: likeness(ask) }))
    .sort((a, b) => b.likeness - a.likeness)
    .map(({ ask }) => ask);
}
