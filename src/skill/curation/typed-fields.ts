import { RE2JS } from "re2js";
import { z } from "zod";
import { count, type EntryKind, listOf, oneOf, path } from "../../config/fields.js";
import { InputError, messageOf } from "../../errors.js";
import { compileQuery } from "../../syntax/compile-query.js";
import { SEVERITIES } from "../../vocabulary.js";
import { type Detector, detectorSchema, isPatternField } from "../detector-schema.js";

/** The fields of rules.json as a person types them into curation.yaml. */

/** A lone value stands for a list of one, and a dash with nothing after it for nothing. */
export function entriesOf<T extends z.ZodType>(item: T, kind?: EntryKind) {
  return listOf(item.optional(), kind).transform((entries) => entries.filter((entry) => entry !== undefined));
}

export const globs = entriesOf(path);

/** A pattern that cannot run is refused here, where the mistake still has a line. */
const pattern = z.preprocess(
  (value) => (typeof value === "number" ? String(value) : value),
  z
    .string()
    .min(1)
    .superRefine((source, context) => {
      try {
        RE2JS.compile(source);
      } catch (error) {
        context.addIssue(`is not RE2 syntax (${messageOf(error)})`);
      }
    }),
);

function typedField(name: string, field: z.ZodType): z.ZodType {
  if (isPatternField(field)) return field instanceof z.ZodOptional ? pattern.optional() : pattern;
  if (name === "paths") return globs.default([]);
  if (name === "expect") return globs.refine(({ length }) => length > 0, "expected at least one glob");
  if (name === "rule") return z.preprocess((rule) => (typeof rule === "string" ? { pattern: rule } : rule), field);
  if (name === "wrong" || name === "right") return entriesOf(z.string()).optional();
  if (name === "severity") return oneOf(SEVERITIES).optional();
  return name === "minLines" ? count.optional() : field;
}

/** rules.json may have keys from a later version. Here an unknown key is a slip, which would change what is flagged. */
const kinds = detectorSchema.options.map(({ shape }) =>
  z.strictObject(Object.fromEntries(Object.entries(shape).map(([name, field]) => [name, typedField(name, field)]))),
);

export const typedDetector = z
  .discriminatedUnion("kind", kinds as [z.ZodObject])
  .transform((typed, context): Detector => {
    const detector = detectorSchema.parse(typed);
    try {
      if (detector.kind === "syntax") compileQuery(detector.language, detector);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      context.addIssue({ code: "custom", path: ["rule"], message: `is not a valid ast-grep rule (${error.message})` });
    }
    return detector;
  });
