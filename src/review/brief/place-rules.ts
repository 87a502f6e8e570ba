import type { ChangedFile, DiffLine } from "../../change/change.js";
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
  /** The first changed line that has each word. */
  words: Map<string, DiffLine>;
}

/** A new file is one hunk, and "look at these 900 lines" says nothing. */
const STRETCH_LINES = 25;

/** A larger change is known well enough by this much of it. */
const MAX_STRETCHES = 2000;
const MAX_LINE_LENGTH = 240;

/** What each kind of sign is worth at its fullest. */
const WEIGHTS = { name: 0.6, words: 3, file: 0.5, scope: 0.15 };

/** Below this a stretch shares no more with a rule than any code of the project does. */
const MIN_STRENGTH = 0.3;

/** For each rule, the stretches that it may bear on, the likeliest first. */
export function placeRules(rules: Rule[], files: ChangedFile[]): Map<Rule, Bearing[]> {
  const stretches = files.flatMap(stretchesOf).slice(0, MAX_STRETCHES);
  const index = termIndex(rules.length);
  for (const [at, rule] of rules.entries()) {
    index.add(at, termsOf(pastWordsOf(rule)), 0.5);
    index.add(at, [...rule.terms, ...termsOf(ownWordsOf(rule))], 1);
  }
  const likeness = stretches.map(({ words }) => index.cosines(termsOf([...words.keys()].join(" "))));

  return new Map(
    rules.map((rule, at) => {
      const signsIn = signReader(rule);
      const bearings = stretches.flatMap((stretch, place) => signsIn(stretch, likeness[place]?.[at] ?? 0) ?? []);
      return [rule, bearings.sort((a, b) => b.strength - a.strength)];
    }),
  );
}

function stretchesOf({ path, hunks }: ChangedFile): Stretch[] {
  if (hunks.length === 0) return [{ path, lines: [], words: new Map() }];
  return hunks.flatMap((hunk) => {
    const changed = hunk.lines.filter(({ kind }) => kind !== "context");
    const runs = groupBy(changed, ({ line }) => Math.floor((line - hunk.newStart) / STRETCH_LINES));
    return [...runs.values()].map((lines) => {
      const added = lines.filter(({ kind }) => kind === "added");
      const read = (added.length > 0 ? added : lines).toReversed();
      const words = read.flatMap((line) => wordsOf(line.text.slice(0, MAX_LINE_LENGTH)).map((w) => [w, line] as const));
      return { path, lines, words: new Map(words) };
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
  const names = [...new Set([...rule.symbols, ...findSymbols(rule.title)])].map(
    (name) => [name, wordsOf(name)] as const,
  );
  const raisedOn = new Map(tally(rule.evidence.flatMap(({ path }) => path ?? [])));
  const isLesson = natureOf(rule) === "lesson";
  // Mined paths only say where a rule has come up so far, so one of its names counts elsewhere too.
  const isConfined = isLesson || rule.origin === "curated" || rule.decisions !== undefined;

  return ({ path, lines, words }, likeness) => {
    const used = names.filter(([, parts]) => parts.length > 0 && parts.every((part) => words.has(part)));
    const inside = inScope(rule.paths, path);
    if (!inside && (isConfined || used.length === 0)) return undefined;
    const threads = raisedOn.get(path) ?? 0;
    const scoped = inside && rule.paths.length > 0;
    const signs: [strength: number, sign: string][] = [
      [WEIGHTS.name * Math.sqrt(used.length), `uses \`${used[0]?.[0]}\``],
      [WEIGHTS.words * likeness, "like its past cases"],
      [WEIGHTS.file * Math.sqrt(threads / Math.max(1, rule.evidence.length)), "raised on this file before"],
      [scoped ? (isConfined || lines.length === 0 ? MIN_STRENGTH : WEIGHTS.scope) : 0, "within its paths"],
    ];
    const strength = sum(signs.map(([each]) => each));
    if (strength < MIN_STRENGTH) return undefined;
    const [, sign] = signs.reduce((best, each) => (each[0] > best[0] ? each : best));
    return { path, line: lines[0]?.line ?? null, endLine: lines.at(-1)?.line ?? null, sign, strength };
  };
}
