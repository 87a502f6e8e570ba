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
  /** The title to use when reviewers keep naming things, which replace `{names}`. */
  naming: text.optional(),
  concern: oneOf(CONCERNS).optional(),
  /** By default an issue. An approval check matches requests only, never reports. */
  kind: oneOf(RULE_KINDS).optional(),
  /** The checks of a user's pack are conventions unless this says otherwise. */
  nature: oneOf(["convention", "general"]).optional(),
  severity: oneOf(SEVERITIES).optional(),
  /** Decides between checks that both match, and scales the score: 1 by default, more for a narrow check, 0 for off. */
  weight: z.number().nonnegative().optional(),
  /** This and the next two are what the skill says of the rule. */
  why: text.optional(),
  antiPattern: text.optional(),
  lookFor: lines.default([]),
  /** A sentence raises the check when it holds one of these, and none of `unless`. */
  cues: lines.default([]),
  unless: lines.default([]),
  /** Phrasings, which help to recognise the asks that no cue catches. */
  examples: lines.default([]),
  detectors: z.array(detectorSchema).default([]),
});
export type PackEntry = z.infer<typeof entrySchema>;

export const packSchema = z.strictObject({
  /** The pack applies to a repository when one in twenty of its pulls uses one of these words. */
  onlyWhere: words.optional(),
  words: wordClasses.default({}),
  checks: z.array(entrySchema),
});

/** A user's detectors are checked as in curation.yaml, while a mistake still has a line. Ours have tests for that. */
export const userPackSchema = packSchema.extend({
  checks: z.array(entrySchema.extend({ detectors: entriesOf(typedDetector).default([]) })),
});
