import { z } from "zod";
import { messageOf } from "../errors.js";
import { forwardSlashes } from "../paths/spell-glob.js";
import { parseDate } from "./parse-date.js";
import { parseRepo } from "./parse-repo.js";

/** Field types for files that people type. */

/** Which commas of a value part it into entries, where it stands alone and where it is already an entry of a list. */
const SEPARATORS = {
  names: { alone: /^,/, listed: /^,\s/ },
  phrases: { alone: /^,/, listed: undefined },
  sentences: { alone: undefined, listed: undefined },
};
export type EntryKind = keyof typeof SEPARATORS;

/** A list, where a lone value stands for a list of one, or of several with commas between. */
export function listOf<T extends z.ZodType>(item: T, kind: EntryKind = "names") {
  return z.preprocess((value) => listEntries(value, kind), z.array(item));
}

export function listEntries(value: unknown, kind: EntryKind = "names"): unknown[] {
  const separator = SEPARATORS[kind][Array.isArray(value) ? "listed" : "alone"];
  const entries: unknown[] = Array.isArray(value) ? value : [value];
  return entries.flatMap((entry) => (separator && typeof entry === "string" ? splitAt(separator, entry) : [entry]));
}

/** A comma in brackets, as in `*.{c,h}` or `min(a, b)`, parts nothing. */
function splitAt(separator: RegExp, value: string): string[] {
  const parts: string[] = [];
  let [depth, start] = [0, 0];
  for (const { 0: mark, index } of value.matchAll(/[{[(]|[}\])]|,\s?/g)) {
    if ("{[(".includes(mark)) depth++;
    else if ("}])".includes(mark)) depth = Math.max(0, depth - 1);
    else if (depth === 0 && separator.test(mark)) {
      parts.push(value.slice(start, index));
      start = index + mark.length;
    }
  }
  if (parts.length === 0) return [value];
  return [...parts, value.slice(start)].map((part) => part.trim()).filter(Boolean);
}

/** One of a fixed set of lower-case words, in any letter case. */
export function oneOf<const T extends readonly [string, ...string[]]>(words: T) {
  return z.preprocess((value) => (typeof value === "string" ? value.trim().toLowerCase() : value), z.enum(words));
}

/** Text, even where YAML reads it as a number. */
export const text = z.preprocess((value) => (typeof value === "number" ? String(value) : value), z.string().trim());

/** Three decimals are left out, since 500.000 is half a million to many. */
const NUMBER = /^-?\d+(\.\d\d?)?(e\d+)?$/;

/** A number, even in quotes. */
export function numeric<T extends z.ZodNumber>(schema: T) {
  return z.preprocess((value) => (typeof value === "string" && NUMBER.test(value) ? Number(value) : value), schema);
}

export const count = numeric(z.int().positive());
export const seconds = numeric(z.number().positive().max(86_400));

/** Also yes and no, on and off, in any letter case. */
export const flag = z.preprocess(
  (value) => (typeof value === "boolean" ? value : (z.stringbool().safeParse(String(value)).data ?? value)),
  z.boolean(),
);

function parsedWith<T>(parse: (value: string) => T) {
  return text.transform((value, context) => {
    try {
      return parse(value);
    } catch (error) {
      context.addIssue(messageOf(error).replace(/\.$/, ""));
      return z.NEVER;
    }
  });
}

export const repo = parsedWith(parseRepo);
export const date = parsedWith(parseDate);
export const path = text
  .refine((value) => value !== "", "expected a path")
  .refine((value) => !/^~[\\/]/.test(value), "~ does not stand for your home folder here; write the path in full")
  .transform(forwardSlashes)
  // In `*.{c, h}` the space would be part of the second ending.
  .transform((value) => value.replace(/\{[^{}]*\}/g, (choices) => choices.replace(/, +/g, ",")));

export const filled = text.pipe(z.string().min(1));
