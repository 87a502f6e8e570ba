import { commentKey, lastRaised } from "../../skill/count-evidence.js";
import type { Rule } from "../../skill/skill-schema.js";
import { termsOf } from "../../text/extract-terms.js";

/** What a rule is known again by. */
interface Print {
  rule: Rule;
  comments: Set<string>;
  last: string;
  title: Set<string>;
  terms: Set<string>;
}

const SAME = 0.5;

function printOf(rule: Rule): Print {
  const title = new Set(termsOf(rule.title));
  return {
    rule,
    comments: new Set(rule.evidence.map(commentKey)),
    last: lastRaised(rule.evidence),
    title,
    terms: new Set([...title, ...rule.terms]),
  };
}

function shared(some: Set<string>, others: Set<string>): number {
  if (some.size > others.size) return shared(others, some);
  let count = 0;
  for (const item of some) if (others.has(item)) count++;
  return count;
}

function dice(some: Set<string>, others: Set<string>): number {
  return (2 * shared(some, others)) / Math.max(1, some.size + others.size);
}

function isCheck({ origin, id, check }: Rule): boolean {
  return origin === "catalogue" && id === check;
}

/** One is a catalogue's check, and the other is what a model made of the same request. */
function restatesCheck(a: Rule, b: Rule): boolean {
  return a.check === b.check && [a, b].some(isCheck) && [a, b].some(({ origin }) => origin === "model");
}

/** From SAME up, the two ask for one thing. Shared comments alone are not enough: a long one holds several asks. */
function likeness(a: Print, b: Print): number {
  if (a.rule.id === b.rule.id) return 3;
  if (a.rule.title === b.rule.title) return 2;
  if (isCheck(a.rule) && isCheck(b.rule)) return 0;
  const [title, terms] = [dice(a.title, b.title), dice(a.terms, b.terms)];
  const common = shared(a.comments, b.comments);
  if (common > 0 && restatesCheck(a.rule, b.rule)) return 1.5;
  if (common === 0) return Math.max(title - 0.25, terms - 0.25);
  // Only the period that both saw counts, so that growth alone lowers nothing.
  const [end = ""] = [a.last, b.last].sort();
  const seen = ({ rule }: Print) =>
    Math.max(common, rule.evidence.filter(({ createdAt = "" }) => createdAt <= end).length);
  const overlap = common / Math.sqrt(seen(a) * seen(b));
  const isIdentical = common === a.comments.size && common === b.comments.size;
  const isKin = a.rule.concern === b.rule.concern || (a.rule.check !== undefined && a.rule.check === b.rule.check);
  return overlap * (isKin ? 0.7 : 0.4) + Math.max(title, terms) * 0.6 + (isIdentical && isKin ? 0.5 : 0);
}

/** The mined rules. Those seen before have their earlier id and, unless `reword`, their earlier wording. */
export function keepIdentities(mined: Rule[], earlier: Rule[], { reword = false } = {}): Rule[] {
  const missing = new Set(earlier);
  const matches = new Map<Rule, Rule>();
  // Most rules come back under their id, which spares comparing their evidence with that of all the others.
  for (const now of mined) {
    const before = earlier.find(({ id }) => id === now.id);
    if (before && missing.delete(before)) matches.set(now, before);
  }
  const unmatched = mined.filter((rule) => !matches.has(rule));
  for (const { now, before } of likelyPairs(unmatched, [...missing])) {
    if (!matches.has(now) && missing.delete(before)) matches.set(now, before);
  }

  const taken = new Set(earlier.map(({ id }) => id));
  return mined.map((rule) => {
    const before = matches.get(rule);
    if (!before) return { ...rule, id: unusedId(rule.id, taken) };
    const { id, needsAcceptance, resembles } = before;
    return { ...rule, id, needsAcceptance, resembles, ...(!reword && keptWording(rule, before)) };
  });
}

/** The most alike first. */
function likelyPairs(mined: Rule[], earlier: Rule[]): { now: Rule; before: Rule }[] {
  const prints = earlier.map(printOf);
  return mined
    .map(printOf)
    .flatMap((now) => prints.map((before) => ({ now: now.rule, before: before.rule, value: likeness(now, before) })))
    .filter(({ value }) => value >= SAME)
    .sort((a, b) => b.value - a.value);
}

/** Words that came from comments or a model would drift, so they stay. A check's words are its pack's, and follow it. */
function keptWording(now: Rule, before: Rule): Partial<Rule> {
  const { title, why, lookFor, antiPattern, model, nature, area, contrast } = before;
  const isFromPack = (rule: Rule) => isCheck(rule) && rule.model === undefined;
  const wording = { title, why, lookFor, antiPattern, model };
  if (model !== undefined) return { ...wording, nature, area, contrast };
  if (!isFromPack(now) || !isFromPack(before)) return wording;
  return isRetitled(title, now.title) ? {} : { title };
}

/** A check's title can list the symbols that reviewers name. That list comes, goes and changes with the evidence. */
function isRetitled(before: string, now: string): boolean {
  const aroundCode = (title: string) => title.split(/`[^`]*`(?:, `[^`]*`)*/);
  const [earlier, later] = [aroundCode(before), aroundCode(now)];
  return earlier.length === later.length && earlier.join() !== later.join();
}

export function unusedId(wanted: string, taken: Set<string>): string {
  let id = wanted;
  for (let suffix = 2; taken.has(id); suffix++) id = `${wanted}-${suffix}`;
  taken.add(id);
  return id;
}

/** Finds, for a rule, the one among `others` that says the same. */
export function lookalikeFinder(others: Rule[]): (rule: Rule) => Rule | undefined {
  let prints: Print[] | undefined;
  return (rule) => {
    if (others.length === 0) return undefined;
    prints ??= others.map(printOf);
    const print = printOf(rule);
    return prints.find((other) => likeness(print, other) >= SAME)?.rule;
  };
}
