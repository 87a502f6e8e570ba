import { groupBy, tally } from "../../collections.js";
import { squash } from "../../config/match-category.js";
import { findSymbols } from "../../text/find-symbols.js";
import { asksOf, countPulls, tallyByPull } from "../count-pulls.js";
import type { AskIndex } from "../index-asks.js";
import type { Catalogue, Role } from "../load-catalogue.js";
import { cleanComment } from "../read/clean-comment.js";
import type { Ask } from "../types.js";
import type { AskSentence } from "./quote-sentence.js";
import { isBrief, isOtherLanguage, underReview } from "./read-ask.js";
import { commonestRole, placeOf, roleIn, statementOf } from "./read-role.js";
import type { Discovered, Discovery } from "./to-pattern.js";
import { illustrate, wordRule } from "./word-rule.js";

interface Named {
  name: string;
  ask: Ask;
}

/** An ask that points the author to a name. `role` is unknown where no cue can read it. */
interface Pointer extends Named {
  /** A suggestion block points with none. */
  sentence?: AskSentence;
  role: Role | undefined;
}

/** How many of the latest asks that name a thing are read to judge it. */
const SAMPLE = 40;
/** Below this share of the pulls that name it, a name is only talked about. */
const MIN_POINTING = 0.4;
/** In the titles of this share of its own pulls, a name is what they are about. */
const MAX_IN_TITLES = 0.4;
/** A language's own exceptions and literals fit any project. */
const BUILT_IN =
  /^(?:(?:Assertion|Attribute|Import|Index|Key|NotImplemented|OS|Range|Runtime|Type|Value)Error|(?:IO|IllegalArgument|IllegalState|NullPointer|Runtime)Exception|NULL|NaN)$/;
/** On so few pulls, a name needs a sentence that says what is wanted, and gives way to a rule on its family. */
const FEW = 2;
/** A suggestion that brings in more calls than this is a rewrite. */
const MAX_NEW_CALLS = 2;
const CALL = /(?<![\w.])[A-Za-z_][\w.]{2,80}(?=\()/g;
const ENDING = /(?<=[a-z\d])_[a-z]{2,20}$/;

/** The helpers, macros, flags and files that reviewers keep pointing authors to, or away from. */
export function findNames(discovery: Discovery): Discovered[] {
  const { index, catalogue, recurs } = discovery;
  const named = index.asks.flatMap((ask) =>
    [...new Set([...index.symbolsOf(ask).map(ownerOf), ...callsSuggested(ask)])].map((name) => ({ name, ask })),
  );
  const single = [...groupBy(named, ({ name }) => name)].flatMap(([name, own]) => {
    const asks = asksOf(own);
    if (!recurs(asks) || isPlain(name) || isProperNoun(name, asks) || isTopic(name, asks)) return [];
    const sample = asks.slice(-SAMPLE);
    const share = countPulls(asksOf(pointersTo(name, sample, catalogue))) / countPulls(sample);
    if (share < MIN_POINTING) return [];
    const pointers = pointersTo(name, asks, catalogue);
    // Where the cues can read, they must have seen what is wanted more than once.
    const aimed = pointers.filter(({ role, ask }) => role || isOtherLanguage(ask));
    return recurs(asksOf(pointers)) && countPulls(asksOf(aimed)) > 1
      ? toDiscovered(name, pointers, share, discovery)
      : [];
  });
  const ruled = new Set(single.filter(({ asks }) => countPulls(asks) > FEW).map(({ symbols }) => symbols?.[0]));
  return [
    ...single,
    ...findVariants(
      named.filter(({ name }) => !ruled.has(name)),
      discovery,
    ),
  ];
}

/** `read_async` in place of `read`, and `send_async` on another pull, make one rule. */
function findVariants(named: Named[], { catalogue, recurs }: Discovery): Discovered[] {
  const replacesPlain = ({ name, ask }: Named) => underReview(ask).includes(`${name.replace(ENDING, "")}(`);
  return [...groupBy(named, ({ name }) => ENDING.exec(name)?.[0])].flatMap(([ending, own]) => {
    if (!ending || !recurs(asksOf(own)) || own.filter(replacesPlain).length < 2) return [];
    const pointers = own
      .filter(({ name, ask }) => !underReview(ask).includes(name))
      .flatMap(({ name, ask }) => readPointer(name, ask, catalogue) ?? [])
      .filter(({ role, sentence }) => role === "use" && sentence?.stance !== "states");
    const symbols = tally(pointers.map(({ name }) => name)).map(([name]) => name);
    if (symbols.length < 2 || pointers.filter(replacesPlain).length < 2) return [];
    const rule = wordPointers(pointers, `Use a function's \`${ending}\` variant where it applies`, catalogue);
    return { id: `use ${ending} variants`, ...rule, symbols, confidence: pointers.length / own.length };
  });
}

/** What a suggestion block calls, and the code under review does not. */
function callsSuggested(ask: Ask): string[] {
  const { body, hunk } = ask.feedback.comment;
  if (!ask.edits || !hunk) return [];
  const calls = new Set(cleanComment(body).suggestions.join("\n").match(CALL));
  const added = [...calls].filter((name) => !underReview(ask).includes(name));
  return added.length > MAX_NEW_CALLS ? [] : added.flatMap((name) => findSymbols(name)).map(ownerOf);
}

/** `AccountRef.from(id)` speaks of `AccountRef`, and "the ASSERTs" of `ASSERT`. */
function ownerOf(symbol: string): string {
  return /^[A-Z]\w*[a-z][A-Z]\w*(?=\.[a-z]\w*$)/.exec(symbol)?.[0] ?? symbol.replace(/(?<=[A-Z]{2})s$/, "");
}

/** `AccountRef` means one thing wherever it stands. `access` does not, even in backticks, and `ValueError` is any project's. */
export function isPlain(name: string): boolean {
  return /^[A-Za-z][a-z\d]*$/.test(name) || BUILT_IN.test(name);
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
  const sentences = ask.sentences.filter(({ text }) => placeOf(name, text) >= 0);
  for (const sentence of sentences) {
    const role = roleIn(sentence, name, catalogue);
    if (role) return { name, ask, sentence, role };
  }
  if (callsSuggested(ask).includes(name)) return { name, ask, role: "use" };
  const { hunk, kind, replyTo } = ask.feedback.comment;
  const sentence = sentences.find(({ stance }) => stance === "directs") ?? sentences[0];
  if (!sentence || kind !== "inline" || replyTo !== null) return undefined;
  const isNew = hunk !== null && !underReview(ask).includes(name);
  const points = isNew ? sentence.stance === "directs" || isBrief(ask) : isBrief(ask) && isOtherLanguage(ask);
  return points ? { name, ask, sentence, role: undefined } : undefined;
}

function wordPointers(pointers: Pointer[], statement: string, catalogue: Catalogue) {
  const mentions = pointers.flatMap(({ sentence, role }) => (sentence ? { sentence, role } : []));
  return wordRule(asksOf(pointers), mentions, statement, catalogue);
}

function toDiscovered(name: string, pointers: Pointer[], share: number, { index, catalogue }: Discovery): Discovered[] {
  const role = commonestRole(pointers.map(({ role }) => role));
  const shunned = role === "avoid" ? [name] : shunnedFor(name, asksOf(pointers), index, catalogue);
  const statement =
    role === "use" && shunned[0] ? `Use \`${name}\` instead of \`${shunned[0]}\`` : statementOf(role, `\`${name}\``);
  const rule = wordPointers(pointers, statement, catalogue);
  if (countPulls(rule.asks) <= FEW && rule.title === illustrate(statement)) return [];
  return [
    {
      id: `${role ?? "mind"} ${name}`,
      ...rule,
      symbols: [...new Set([name, ...shunned])],
      lookFor: shunned.map((symbol) => `New uses of \`${symbol}\`.`),
      detectors: shunned.map((symbol) => ({
        kind: "added-line",
        pattern: `(^|\\W)${symbol.replace(/\W/g, "\\$&")}\\b`,
        paths: [],
      })),
      confidence: share,
    },
  ];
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
