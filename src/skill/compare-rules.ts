import { distinctBy } from "../collections.js";
import { termsOf } from "../text/extract-terms.js";
import { commentKey, lastRaised } from "./count-evidence.js";
import type { Rule } from "./skill-schema.js";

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

export function isCheck({ origin, id, check }: Rule): boolean {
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

/** The most alike first. */
export function likelyPairs(mined: Rule[], earlier: Rule[]): { now: Rule; before: Rule }[] {
  const prints = earlier.map(printOf);
  return mined
    .map(printOf)
    .flatMap((now) => prints.map((before) => ({ now: now.rule, before: before.rule, value: likeness(now, before) })))
    .filter(({ value }) => value >= SAME)
    .sort((a, b) => b.value - a.value);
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

/** A model chooses its own evidence, of which a check's cues catch only a part. */
const SAME_REQUEST = { comments: 3, share: 0.25, titleTerms: 2 };

/**
 * The catalogue's check among `others` whose request the rule makes in its place. A rule that names code says more than
 * a check does, so shared comments do not make it the same.
 */
export function findReplacedCheck(rule: Rule, others: Rule[]): Rule | undefined {
  if (isCheck(rule) || others.length === 0) return undefined;
  const taken = others.find(({ id }) => id === rule.check);
  if (taken || rule.title.includes("`")) return taken;
  const { comments, title } = printOf(rule);
  const enough = Math.max(SAME_REQUEST.comments, SAME_REQUEST.share * comments.size);
  const isKin = (check: Print) =>
    check.rule.concern === rule.concern || shared(check.title, title) >= SAME_REQUEST.titleTerms;
  const checks = others.filter(isCheck).map(printOf);
  return checks.find((check) => isKin(check) && shared(check.comments, comments) >= enough)?.rule;
}

/** What each of `rules` is called in a skill that holds `others`: by its own id or, failing that, by that of its like. */
export function twinsOf(rules: Rule[], neighbours: Rule[], others: Rule[]): Rule[] {
  const has = (list: Rule[], { id }: Rule) => list.some((rule) => rule.id === id);
  const unmatched = rules.filter((rule) => !has(others, rule));
  // A rule that stands beside it in its own skill is another rule, however like it.
  const strangers = unmatched.length > 0 ? others.filter((other) => !has(neighbours, other)) : [];
  const alike = distinctBy(likelyPairs(unmatched, strangers), ({ now }) => now.id).map(({ before }) => before);
  return [...others.filter((other) => has(rules, other)), ...alike];
}
