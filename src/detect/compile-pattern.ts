import { RE2JS } from "re2js";
import { InputError, messageOf } from "../errors.js";

const compiled = new Map<string, RE2JS>();

/** An escape, a class, a group's opening, a repetition, or any one character. */
const PIECE =
  /\\[pPx]\{[^}]*\}|\\[pP].|\\x..|\\\d+|\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]|\((?:\?:|\?P?<\w+>)?|\{\d+(?:,\d*)?\}|./gsu;
const MAX_PATTERN_LENGTH = 2000;

/** RE2 matches in linear time, so neither a pattern nor a diff can stall a review. */
function compilePattern(pattern: string): RE2JS {
  try {
    const expression = compiled.get(pattern) ?? RE2JS.compile(pattern);
    compiled.set(pattern, expression);
    return expression;
  } catch (error) {
    throw new InputError(
      `The pattern ${JSON.stringify(pattern)} is not valid RE2 (${messageOf(error)}). Correct it; RE2 has no lookaround or backreferences.`,
    );
  }
}

const required = new Map<string, string[] | undefined>();

/** False only where the pattern cannot match. */
export function mayMatch(pattern: string, text: string): boolean {
  if (!required.has(pattern)) required.set(pattern, requiredTexts(pattern));
  return required.get(pattern)?.some((part) => text.includes(part)) ?? true;
}

export function hasMatch(pattern: string, text: string): boolean {
  return mayMatch(pattern, text) && compilePattern(pattern).test(text);
}

/** A line's matches are tried only so far, because each search may read to the line's end. */
const MAX_MATCHES = 20;

export function matchesOf(pattern: string, text: string): { start: number; end: number }[] {
  if (!hasMatch(pattern, text)) return [];
  const matcher = compilePattern(pattern).matcher(text);
  const matches: { start: number; end: number }[] = [];
  while (matches.length < MAX_MATCHES && matcher.find()) matches.push({ start: matcher.start(), end: matcher.end() });
  return matches;
}

/**
 * Texts of which every match of the pattern holds at least one; undefined when none can be named. Looking for them
 * first spares compiling, and running, the many patterns that have no chance on a given change.
 */
export function requiredTexts(pattern: string): string[] | undefined {
  // Flags and \Q change what a character means, and lookaround must reach the compiler to be refused.
  if (pattern.length > MAX_PATTERN_LENGTH || /\(\?(?!:|P?<\w)|\\Q/.test(pattern)) return undefined;
  return ofAlternatives((pattern.match(PIECE) ?? []).reverse());
}

/** Takes pieces from the end of `rest`, up to the close of the group. */
function ofAlternatives(rest: string[]): string[] | undefined {
  const branches = [ofSequence(rest)];
  while (rest.pop() === "|") branches.push(ofSequence(rest));
  return branches.includes(undefined) ? undefined : branches.flatMap((texts) => texts ?? []);
}

function ofSequence(rest: string[]): string[] | undefined {
  const candidates: string[][] = [];
  let run = "";
  for (let piece = rest.at(-1); piece !== undefined && piece !== "|" && piece !== ")"; piece = rest.at(-1)) {
    rest.pop();
    const group = piece.startsWith("(") ? ofAlternatives(rest) : undefined;
    const optional = /^(?:[*?]|\{\d)/.test(rest.at(-1) ?? "");
    const character = /^(?:\\([^\w])|([^\\[({.^$*+?]))$/u.exec(piece);
    if (character && !optional) run += character[1] ?? character[2];
    else {
      candidates.push([run], ...(group && !optional ? [group] : []));
      run = "";
    }
  }
  const shortest = (texts: string[]) => Math.min(...texts.map(({ length }) => length));
  const best = candidates.reduce((most, texts) => (shortest(texts) > shortest(most) ? texts : most), [run]);
  return shortest(best) > 0 ? best : undefined;
}
