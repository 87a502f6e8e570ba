import { z } from "zod";
import { listOf, oneOf, text } from "../../config/fields.js";
import { entriesOf, typedDetector } from "../../skill/curation/typed-fields.js";
import { detectorSchema } from "../../skill/detector-schema.js";
import { CONCERNS, RULE_KINDS, SEVERITIES } from "../../vocabulary.js";

/** A list, or a block of text with an entry on each line. */
export const lines = listOf(text, "sentences").transform((entries) =>
  entries.flatMap((entry) => entry.split("\n").map((line) => line.trim())).filter(Boolean),
);

const words = lines.transform((entries) => entries.flatMap((entry) => entry.split(/\s+/)));

/** Word classes by name, each a list of alternatives with spaces between. */
export const wordClasses = z.record(z.string(), words);

/** All but the id is optional, because an entry may extend the check of an earlier pack. */
const entrySchema = z.strictObject({
  id: text.pipe(z.string().regex(/^[a-z\d]+(-[a-z\d]+)*$/, "write an id in lower case, with hyphens")),
  title: text.optional(),
  naming: text.optional(),
  concern: oneOf(CONCERNS).optional(),
  kind: oneOf(RULE_KINDS).optional(),
  nature: oneOf(["convention", "general"]).optional(),
  severity: oneOf(SEVERITIES).optional(),
  weight: z.number().nonnegative().optional(),
  why: text.optional(),
  antiPattern: text.optional(),
  lookFor: lines.default([]),
  cues: lines.default([]),
  unless: lines.default([]),
  examples: lines.default([]),
  detectors: z.array(detectorSchema).default([]),
});
export type PackEntry = z.infer<typeof entrySchema>;

export const packSchema = z.strictObject({
  onlyWhere: words.optional(),
  words: wordClasses.default({}),
  checks: z.array(entrySchema),
});

/** A user's detectors are checked as in curation.yaml, while a mistake still has a line. Ours have tests for that. */
export const userPackSchema = packSchema.extend({
  checks: z.array(entrySchema.extend({ detectors: entriesOf(typedDetector).default([]) })),
});
