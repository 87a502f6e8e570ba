import { tally } from "../../collections.js";
import { squash } from "../../config/match-category.js";
import { centroidOf, dot, heaviestTerms } from "../../text/tf-idf.js";
import { countPulls } from "../count-pulls.js";
import type { AskIndex } from "../index-asks.js";
import type { Catalogue, Role } from "../load-catalogue.js";
import type { Ask } from "../types.js";
import { companionWords } from "./companion-words.js";
import type { RuleCandidate } from "./find-subjects.js";
import { type Mention, type RuleSubject, readMention } from "./read-role.js";

/** Asks that want the same done about one subject. */
export interface SharedRequest {
  role: Role | undefined;
  mentions: Mention[];
  /** The mentions' asks and those that say the same without naming the subject, the most typical first. */
  asks: Ask[];
  confidence: number;
}

/** How many asks are read to judge a candidate. */
const SAMPLE = 30;
const MIN_DIRECTING = 0.4;
const MIN_AGREEMENT = 0.42;
/** In the titles of this share of its own pulls, a name is what they are about. */
const MAX_IN_TITLES = 0.4;
const MIN_LIKENESS = 0.22;
const MAX_POSTING = 500;

/** Undefined when the candidate's asks share only a topic, or ask for what a check has foreseen. */
export function testRequest(
  { subject, asks }: RuleCandidate,
  index: AskIndex,
  catalogue: Catalogue,
): SharedRequest | undefined {
  const sample = asks.slice(-SAMPLE);
  const share = <T>(items: T[], test: (item: T) => boolean) => items.filter(test).length / sample.length;
  if (share(sample, ({ sentences }) => sentences.some(({ stance }) => stance === "directs")) < MIN_DIRECTING)
    return undefined;

  const companions = companionWords(sample, subject, index);
  const company = (ask: Ask) => index.vectorOf(ask).terms.filter((term) => companions.includes(term)).length;
  // A name from the code can be a rule alone. A plain word needs the same words around it each time.
  const lonely = !subject.symbol && (companions.length < 2 || share(sample, (ask) => company(ask) > 1) < MIN_AGREEMENT);
  if (lonely || isTopic(subject, sample) || isForeseen(subject, sample, catalogue)) return undefined;

  const read = (some: Ask[]) => some.flatMap((ask) => readMention(ask, subject, catalogue) ?? []);
  const sampled = read(sample);
  const [role] = tally(sampled.flatMap((mention) => mention.role ?? []))[0] ?? [];
  const inRole = (mention: Mention) => role !== undefined && mention.role === role;
  const byWords = share(sampled, ({ ask, sentence }) => company(ask) > 0 && sentence.stance === "directs");
  const agreement = agreementOf(subject, share(sampled, inRole), byWords);
  // Three asks agree by chance more easily than eight.
  if (agreement < MIN_AGREEMENT + 0.5 / sample.length) return undefined;

  const isBare = ({ ask, sentence, role: own }: Mention) =>
    isCompound(subject) && own === undefined && (sentence.stance === "directs" || ask.text.length < 80);
  const mentions = [...read(asks.slice(0, -SAMPLE)), ...sampled].filter(
    (mention) => inRole(mention) || company(mention.ask) > 0 || isBare(mention),
  );
  const core = mentions.map(({ ask }) => ask);
  return {
    role,
    mentions,
    asks: withLookalikes(core, index),
    confidence: agreement * (countPulls(core) >= 5 ? 1 : 0.8),
  };
}

/** `AccountRef` means one thing wherever it stands. `access` does not, even in backticks. */
function isCompound({ symbol }: RuleSubject): boolean {
  return symbol !== undefined && !/^[A-Za-z][a-z]*$/.test(symbol);
}

/** The plainer the subject, the less its role says alone. */
function agreementOf(subject: RuleSubject, byRole: number, byWords: number): number {
  if (isCompound(subject)) return Math.max(byRole, byWords);
  return subject.symbol ? Math.max(byRole - 0.2, byWords) : byWords - 0.15;
}

function isTopic({ symbol, term }: RuleSubject, asks: Ask[]): boolean {
  const spelt = squash(symbol ?? term);
  return (
    asks.filter(({ feedback }) => squash(feedback.pull.title ?? "").includes(spelt)).length >=
    MAX_IN_TITLES * asks.length
  );
}

function isForeseen({ symbol }: RuleSubject, asks: Ask[], catalogue: Catalogue): boolean {
  return (
    symbol !== undefined &&
    catalogue.knows(symbol) &&
    asks.filter(({ checks }) => checks.length > 0).length * 2 >= asks.length
  );
}

function withLookalikes(core: Ask[], index: AskIndex): Ask[] {
  const centroid = centroidOf(core.map(index.vectorOf));
  const likeness = (ask: Ask) => dot(index.vectorOf(ask), centroid) / core.length;
  const holders = heaviestTerms(centroid, 6).flatMap((term) => index.postings[term]?.slice(-MAX_POSTING) ?? []);
  const lookalikes = tally(holders)
    .filter(([, shared]) => shared >= 2)
    .map(([position]) => index.asks[position] as Ask)
    .filter((ask) => ask.checks.length === 0 && likeness(ask) >= MIN_LIKENESS);
  return [...new Set([...core, ...lookalikes])]
    .map((ask) => ({ ask, likeness: likeness(ask) }))
    .sort((a, b) => b.likeness - a.likeness)
    .map(({ ask }) => ask);
}
