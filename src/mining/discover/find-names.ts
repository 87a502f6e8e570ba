import { groupBy } from "../../collections.js";
import { squash } from "../../config/match-category.js";
import { countPulls, tallyByPull } from "../count-pulls.js";
import type { AskIndex } from "../index-asks.js";
import type { Catalogue, Role } from "../load-catalogue.js";
import type { Ask } from "../types.js";
import { isOtherLanguage, underReview } from "./own-words.js";
import type { AskSentence } from "./quote-sentence.js";
import { commonestRole, roleIn, statementOf } from "./read-role.js";
import type { Discovered, Discovery } from "./to-pattern.js";
import { wordRule } from "./word-rule.js";

/** A sentence that points the author to a name. `role` is unknown where no cue can read it. */
interface Pointer {
  ask: Ask;
  sentence: AskSentence;
  role: Role | undefined;
}

/** How many of the latest asks that name a thing are read to judge it. */
const SAMPLE = 40;
/** Below this share of the pulls that name it, a name is only talked about. */
const MIN_POINTING = 0.4;
/** In the titles of this share of its own pulls, a name is what they are about. */
const MAX_IN_TITLES = 0.4;
/** A remark this short that names a thing is about that thing. */
const BRIEF = 120;
/** A language's own exceptions and literals fit any project. */
const BUILT_IN =
  /^(?:(?:Assertion|Attribute|Import|Index|Key|NotImplemented|OS|Range|Runtime|Type|Value)Error|(?:IO|IllegalArgument|IllegalState|NullPointer|Runtime)Exception|NULL|NaN)$/;

/** The helpers, macros, flags and files that reviewers keep pointing authors to, or away from. */
export function findNames({ index, catalogue, minPulls }: Discovery): Discovered[] {
  const named = index.asks.flatMap((ask) =>
    [...new Set(index.symbolsOf(ask).map(ownerOf))].map((name) => ({ name, ask })),
  );
  return [...groupBy(named, ({ name }) => name)].flatMap(([name, own]) => {
    const asks = own.map(({ ask }) => ask);
    if (
      countPulls(asks) < minPulls ||
      isPlain(name) ||
      BUILT_IN.test(name) ||
      isProperNoun(name, asks) ||
      isTopic(name, asks)
    )
      return [];
    const sample = asks.slice(-SAMPLE);
    const share = countPulls(pointersTo(name, sample, catalogue).map(({ ask }) => ask)) / countPulls(sample);
    if (share < MIN_POINTING) return [];
    const pointers = pointersTo(name, asks, catalogue);
    if (countPulls(pointers.map(({ ask }) => ask)) < minPulls) return [];
    return toDiscovered(name, pointers, share, index, catalogue);
  });
}

/** `AccountRef.from(id)` speaks of `AccountRef`, and "the ASSERTs" of `ASSERT`. */
function ownerOf(symbol: string): string {
  return /^[A-Z]\w*[a-z][A-Z]\w*(?=\.[a-z]\w*$)/.exec(symbol)?.[0] ?? symbol.replace(/(?<=[A-Z]{2})s$/, "");
}

/** `AccountRef` means one thing wherever it stands. `access` does not, even in backticks. */
export function isPlain(name: string): boolean {
  return /^[A-Za-z][a-z]*$/.test(name);
}

/** Nobody writes "GitHub" or "Node.js" as code. */
function isProperNoun(name: string, asks: Ask[]): boolean {
  return /^[A-Z][^_]*$/.test(name) && !asks.some(({ text }) => text.includes(`\`${name}`));
}

/** Those of the asks that tell the author to use the name. */
export function asksToUse(name: string, asks: Ask[], catalogue: Catalogue): Ask[] {
  return asks.filter((ask) => {
    const pointer = readPointer(name, ask, catalogue);
    return pointer && (pointer.role ?? "use") === "use";
  });
}

function isTopic(name: string, asks: Ask[]): boolean {
  const titled = asks.filter(({ feedback }) => squash(feedback.pull.title ?? "").includes(squash(name)));
  return countPulls(titled) >= MAX_IN_TITLES * countPulls(asks);
}

/** Those that want what most of them want. */
function pointersTo(name: string, asks: Ask[], catalogue: Catalogue): Pointer[] {
  const pointers = asks.flatMap((ask) => readPointer(name, ask, catalogue) ?? []);
  const role = commonestRole(pointers.map(({ role }) => role));
  return pointers.filter((pointer) => pointer.role === undefined || pointer.role === role);
}

function readPointer(name: string, ask: Ask, catalogue: Catalogue): Pointer | undefined {
  const sentences = ask.sentences.filter(({ text }) => text.includes(name));
  for (const sentence of sentences) {
    const role = roleIn(sentence, name, catalogue);
    if (role) return { ask, sentence, role };
  }
  const { hunk, kind, replyTo } = ask.feedback.comment;
  const sentence = sentences.find(({ stance }) => stance === "directs") ?? sentences[0];
  if (!sentence || kind !== "inline" || replyTo !== null) return undefined;
  const isNew = hunk !== null && !underReview(ask).includes(name);
  const points = isNew
    ? sentence.stance === "directs" || ask.text.length <= BRIEF
    : ask.text.length <= BRIEF && isOtherLanguage(ask);
  return points ? { ask, sentence, role: undefined } : undefined;
}

function toDiscovered(
  name: string,
  pointers: Pointer[],
  share: number,
  index: AskIndex,
  catalogue: Catalogue,
): Discovered {
  const role = commonestRole(pointers.map(({ role }) => role));
  const asks = pointers.map(({ ask }) => ask);
  const shunned = role === "avoid" ? [name] : shunnedFor(name, asks, index, catalogue);
  const statement =
    role === "use" && shunned[0]
      ? `Reviewers keep asking for \`${name}\` instead of \`${shunned[0]}\`.`
      : statementOf(role, `\`${name}\``);
  return {
    id: `${role ?? "mind"} ${name}`,
    ...wordRule(asks, new Set(pointers.map(({ sentence }) => sentence)), statement, catalogue),
    symbols: [...new Set([name, ...shunned])],
    lookFor: shunned.map((symbol) => `New uses of \`${symbol}\`.`),
    detectors: shunned.map((symbol) => ({
      kind: "added-line",
      pattern: `(^|\\W)${symbol.replace(/\W/g, "\\$&")}\\b`,
      paths: [],
    })),
    confidence: share,
  };
}

const MIN_SHUNNING_PULLS = 3;

/** The other names that these asks keep telling authors to stop using. */
function shunnedFor(name: string, asks: Ask[], index: AskIndex, catalogue: Catalogue): string[] {
  const shunnedBy = (ask: Ask) =>
    index.symbolsOf(ask).filter((other) => other !== name && readPointer(other, ask, catalogue)?.role === "avoid");
  return tallyByPull(asks.slice(0, SAMPLE), shunnedBy).flatMap(([other, pulls]) =>
    pulls >= MIN_SHUNNING_PULLS ? other : [],
  );
}
