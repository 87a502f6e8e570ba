import { RE2JS } from "re2js";
import { InputError, messageOf } from "../errors.js";
import { requiredTexts } from "./required-text.js";

const compiled = new Map<string, RE2JS>();

/** RE2 matches in linear time, so neither a pattern nor a diff can stall a review. */
export function compilePattern(pattern: string): RE2JS {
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

export function found(pattern: string, text: string): boolean {
  return mayMatch(pattern, text) && compilePattern(pattern).test(text);
}

/** A line's matches are tried only so far, because each search may read to the line's end. */
const MAX_MATCHES = 20;

export function matchesOf(pattern: string, text: string): { start: number; end: number }[] {
  if (!found(pattern, text)) return [];
  const matcher = compilePattern(pattern).matcher(text);
  const matches: { start: number; end: number }[] = [];
  while (matches.length < MAX_MATCHES && matcher.find()) matches.push({ start: matcher.start(), end: matcher.end() });
  return matches;
}
