import { z } from "zod";
import { messageOf } from "../errors.js";
import { forwardSlashes } from "../paths/spell-glob.js";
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
export const path = text
  .refine((value) => value !== "", "expected a path")
  .refine((value) => !/^~[\\/]/.test(value), "~ does not stand for your home folder here; write the path in full")
  .transform(forwardSlashes);

export const filled = text.pipe(z.string().min(1));
