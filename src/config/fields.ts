import { z } from "zod";
import { messageOf } from "../errors.js";
import { parseDate } from "./parse-date.js";
import { parseRepo } from "./parse-repo.js";

/** Field types for files that people type. */

/** A list, where a lone value stands for a list of one. */
export function listOf<T extends z.ZodType>(item: T) {
  return z.preprocess((value) => (Array.isArray(value) ? value : [value]), z.array(item));
}

/** One of a fixed set of lower-case words, in any letter case. */
export function oneOf<const T extends readonly [string, ...string[]]>(words: T) {
  return z.preprocess((value) => (typeof value === "string" ? value.trim().toLowerCase() : value), z.enum(words));
}

/** Text, even where YAML reads it as a number. */
export const text = z.preprocess((value) => (typeof value === "number" ? String(value) : value), z.string().trim());

export function parsedWith<T>(parse: (value: string) => T) {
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
export const path = text.transform((value) => value.replaceAll("\\", "/"));
