import type { ChangedFile, DiffLine } from "../../change/change.js";
import { languageOf } from "../../change/source/languages.js";
import { groupBy, sum, tally } from "../../collections.js";
import { inScope } from "../../paths/match-paths.js";
import { natureOf } from "../../skill/describe-rule.js";
import type { Rule } from "../../skill/skill-schema.js";
import { termsOf } from "../../text/extract-terms.js";
import { findSymbols } from "../../text/find-symbols.js";
import { termIndex } from "../../text/tf-idf.js";
import { wordsOf } from "../../text/words.js";

/** A stretch of a change on which a rule may bear. A file with no hunks has no lines. */
export interface Bearing {
  path: string;
  line: number | null;
  endLine: number | null;
  /** Why, as a short phrase with code in backticks. */
  sign: string;
  /** From 0; about 1 is a strong sign. */
  strength: number;
}

interface Stretch {
  path: string;
  lines: DiffLine[];
  /** Those of its added lines or, if it only deletes, of the deleted ones. */
  words: Set<string>;
}

/** A new file is one hunk, and "look at these 900 lines" says nothing. */
const STRETCH_LINES = 25;

/** A larger change is known well enough by this much of it. */
const MAX_STRETCHES = 2000;
const MAX_LINE_LENGTH = 240;

/** What each kind of sign is worth at its fullest. */
const WEIGHTS = { name: 0.6, words: 3, file: 0.6, scope: 0.15 };

/** What is left of a sign in a kind of file on which the rule has never come up. */
const OTHER_KIND = 0.4;

/** Below this a stretch shares no more with a rule than any code of the project does. */
const MIN_STRENGTH = 0.3;

export const WITHIN_PATHS = "within its paths";

/** For each rule, the stretches that it may bear on, the likeliest first. */
export function placeRules(rules: Rule[], files: ChangedFile[]): Map<Rule, Bearing[]> {
  const stretches = files.flatMap(stretchesOf).slice(0, MAX_STRETCHES);
  const index = termIndex(rules.length);
  for (const [at, rule] of rules.entries()) {
    index.add(at, termsOf(pastWordsOf(rule)), 0.5);
    index.add(at, [...rule.terms, ...termsOf(ownWordsOf(rule))], 1);
  }
  const likeness = stretches.map(({ words }) => index.cosines(termsOf([...words].join(" "))));

  return new Map(
    rules.map((rule, at) => {
      const signsIn = signReader(rule);
      const bearings = stretches.flatMap((stretch, place) => signsIn(stretch, likeness[place]?.[at] ?? 0) ?? []);
      return [rule, bearings.sort((a, b) => b.strength - a.strength)];
    }),
  );
}

function stretchesOf({ path, hunks }: ChangedFile): Stretch[] {
  if (hunks.length === 0) return [{ path, lines: [], words: new Set() }];
  return hunks.flatMap((hunk) => {
    const changed = hunk.lines.filter(({ kind }) => kind !== "context");
    const runs = groupBy(changed, ({ line }) => Math.floor((line - hunk.newStart) / STRETCH_LINES));
    return [...runs.values()].map((lines) => {
      const added = lines.filter(({ kind }) => kind === "added");
      const read = added.length > 0 ? added : lines;
      return { path, lines, words: new Set(read.flatMap(({ text }) => wordsOf(text.slice(0, MAX_LINE_LENGTH)))) };
    });
  });
}

function ownWordsOf({ title, symbols, contrast, antiPattern = "" }: Rule): string {
  return [title, ...symbols, contrast?.wrong ?? "", antiPattern].join("\n");
}

/** A comment is about the last lines of its hunk. */
function pastWordsOf({ why, examples }: Rule): string {
  return [why, ...examples.flatMap(({ quote, hunk = "" }) => [quote, ...hunk.split("\n").slice(-3)])].join("\n");
}

function signReader(rule: Rule): (stretch: Stretch, likeness: number) => Bearing | undefined {
  const names = [...new Set([...rule.symbols, ...findSymbols(rule.title)])].sort((a, b) => weightOf(b) - weightOf(a));
  const suits = kindMatcher(rule);
  const raisedOn = new Map(tally(rule.evidence.flatMap(({ path }) => path ?? [])));
  const isLesson = natureOf(rule) === "lesson";
  // Mined paths only say where a rule has come up so far, so one of its names counts elsewhere too.
  const isConfined = isLesson || rule.origin === "curated" || rule.decisions !== undefined;

  return ({ path, lines, words }, likeness) => {
    const used = names.filter((name) => isUsed(name, words));
    const inside = inScope(rule.paths, path);
    if (!inside && (isConfined || used.length === 0)) return undefined;
    const fileName = path.slice(path.lastIndexOf("/") + 1);
    const threads = raisedOn.get(path) ?? 0;
    const scoped = inside && rule.paths.length > 0;
    const signs: [strength: number, sign: string][] = [
      [WEIGHTS.name * Math.sqrt(sum(used.map(weightOf))), `uses \`${used[0]}\``],
      [names.some((name) => fileName.includes(name)) ? WEIGHTS.file : 0, "the rule names this file"],
      [WEIGHTS.words * likeness, rule.evidence.length > 0 ? "like its past cases" : "shares its words"],
      [WEIGHTS.file * Math.sqrt(threads / Math.max(1, rule.evidence.length)), "raised on this file before"],
      [scoped ? (isConfined || lines.length === 0 ? MIN_STRENGTH : WEIGHTS.scope) : 0, WITHIN_PATHS],
    ];
    const strength = sum(signs.map(([each]) => each)) * (suits(path) ? 1 : OTHER_KIND);
    if (strength < MIN_STRENGTH) return undefined;
    const [, sign] = signs.reduce((best, each) => (each[0] > best[0] ? each : best));
    return { path, line: lines[0]?.line ?? null, endLine: lines.at(-1)?.line ?? null, sign, strength };
  };
}

/** Whether a file is in a language in which the rule has come up. With under two threads on files, any may be. */
export function kindMatcher({ evidence, paths }: Rule): (path: string) => boolean {
  const kindOf = (path: string) => languageOf(path)?.name ?? "other";
  const kinds = evidence.flatMap(({ path }) => (path ? kindOf(path) : []));
  return (path) => kinds.length < 2 || kinds.includes(kindOf(path)) || (paths.length > 0 && inScope(paths, path));
}

/** A plain word, such as a keyword, is in much code that the rule is not about. */
function weightOf(name: string): number {
  return /^[a-z]+$/.test(name) ? 0.2 : 1;
}

/** A name that starts with an underscore may be an ending, as `_async` is. */
function isUsed(name: string, words: Set<string>): boolean {
  if (/^_[a-z]/i.test(name) && [...words].some((word) => word.endsWith(name))) return true;
  const parts = wordsOf(name);
  return parts.length > 0 && parts.every((part) => words.has(part));
}
