import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { flag, oneOf, path, text } from "../../config/fields.js";
import { squeezeSpace } from "../../text/clip.js";
import { scrub } from "../../text/sanitise/scrub-text.js";
import { CONCERNS, RULE_KINDS, SEVERITIES } from "../../vocabulary.js";
import { idFromTitle } from "../name-skill.js";
import { entriesOf, globs, typedDetector } from "./typed-fields.js";

/** curation.yaml. Each key is the `rules` subcommand that writes it. */

const sentence = text.pipe(z.string().min(1, "is empty").max(2000));
const id = sentence.transform((value) => value.toLowerCase());

const prose = sentence.transform((value) => squeezeSpace(scrub(value))).pipe(z.string().min(1, "is empty"));

export const wordingSchema = z.strictObject({
  title: prose.optional(),
  why: text
    .pipe(z.string().max(2000))
    .transform((value) => scrub(value))
    .optional(),
  lookFor: entriesOf(prose, "sentences").optional(),
  antiPattern: prose.optional(),
  severity: oneOf(SEVERITIES).optional(),
  concern: oneOf(CONCERNS).optional(),
  kind: oneOf(RULE_KINDS).optional(),
  paths: globs.optional(),
  symbols: entriesOf(sentence, "phrases").optional(),
  detectors: entriesOf(typedDetector).optional(),
});
export type Wording = z.infer<typeof wordingSchema>;

const rejectionSchema = z.preprocess(
  (value) => (typeof value === "object" ? value : { id: value }),
  /** The title lets a rejection outlive rules.json. */
  z.strictObject({ id, title: text.optional(), reason: text.optional() }),
);

const additionSchema = wordingSchema
  .extend({ id: id.optional(), title: prose })
  .transform((rule) => ({ ...rule, id: rule.id ?? idFromTitle(rule.title) }));
export type Addition = z.infer<typeof additionSchema>;

/** A comment is named by its address or its id. The quote lets a pin outlive the comment's place among the examples. */
const pinSchema = z.preprocess(
  (value) => (typeof value === "object" ? value : { comment: value }),
  z.strictObject({ comment: sentence, quote: sentence.transform((value) => scrub(value)).optional() }),
);
export type Pin = z.infer<typeof pinSchema>;

/**
 * A Map, because an id may be any word, "constructor" included. Ids are read in lower case, so two keys may name one
 * rule: their entries are joined.
 */
function byId<T extends z.ZodType<object>>(value: T) {
  return z
    .record(z.string().regex(/\S/, "is empty"), value)
    .prefault({})
    .transform((record, context) => {
      const entries = new Map<string, z.output<T>>();
      for (const [key, entry] of Object.entries<z.output<T>>(record)) {
        const name = key.trim().toLowerCase();
        const earlier = entries.get(name);
        const clash = earlier && contradictedField(earlier, entry);
        if (clash) {
          const message = `${name} is named twice, since letter case is ignored, and the two differ in ${clash}; keep one`;
          context.addIssue({ code: "custom", message, path: [key] });
        }
        entries.set(name, earlier ? joinEntries(earlier, entry) : entry);
      }
      return entries;
    });
}

function joinEntries<T extends object>(one: T, other: T): T {
  return Array.isArray(one) ? (one.concat(other) as T) : { ...one, ...other };
}

function contradictedField(one: object, other: object): string | undefined {
  if (Array.isArray(one)) return undefined;
  const fields = new Map(Object.entries(one));
  return Object.entries(other).find(
    ([name, value]) => fields.has(name) && !isDeepStrictEqual(fields.get(name), value),
  )?.[0];
}

export const curationSchema = z
  .strictObject({
    /** Files of decisions that several repositories share, from this file's folder. */
    extends: entriesOf(path).default([]),
    requireAcceptance: flag.optional(),
    accept: entriesOf(id).default([]),
    /** Rules that stay as they are, however often the team dismisses them. `rules accept` writes this too. */
    keep: entriesOf(id).default([]),
    reject: entriesOf(rejectionSchema).default([]),
    edit: byId(wordingSchema),
    /** The rule that stays, and those that it absorbs. */
    merge: byId(entriesOf(id)),
    add: entriesOf(additionSchema).default([]),
    /** The comments that are no evidence for the rule. */
    drop: byId(entriesOf(sentence)),
    pin: byId(pinSchema),
  })
  .superRefine(({ accept, reject, add }, context) => {
    const complain = (message: string, ...path: [string, number]) =>
      context.addIssue({ code: "custom", message, path });
    const [accepted, added] = [new Set(accept), new Set<string>()];
    for (const [index, rejection] of reject.entries()) {
      if (accepted.has(rejection.id)) complain(`${rejection.id} is both accepted and rejected`, "reject", index);
    }
    for (const [index, rule] of add.entries()) {
      if (added.has(rule.id)) complain(`two added rules have the id ${rule.id}`, "add", index);
      added.add(rule.id);
    }
  });
export type Curation = z.infer<typeof curationSchema>;

/** Every id that the file decides something about. */
export function decidedIds({ accept, keep, reject, edit, merge, add, drop, pin }: Curation): string[] {
  const keyed = [edit, drop, pin].flatMap((section) => [...section.keys()]);
  return [...accept, ...keep, ...[...reject, ...add].map(({ id }) => id), ...keyed, ...[...merge].flat(2)];
}

/** Decisions are read in lower case, and a rules.json that was written by hand may have capitals in its ids. */
export function respellIds(curation: Curation, rules: { id: string }[]): Curation {
  const spellings = new Map(rules.map(({ id }) => [id.toLowerCase(), id]));
  const spell = (id: string) => spellings.get(id) ?? id;
  const rekey = <T>(section: Map<string, T>) => new Map([...section].map(([id, entry]) => [spell(id), entry]));
  return {
    ...curation,
    accept: curation.accept.map(spell),
    keep: curation.keep.map(spell),
    reject: curation.reject.map((entry) => ({ ...entry, id: spell(entry.id) })),
    add: curation.add.map((entry) => ({ ...entry, id: spell(entry.id) })),
    edit: rekey(curation.edit),
    merge: new Map([...curation.merge].map(([id, others]) => [spell(id), others.map(spell)])),
    drop: rekey(curation.drop),
    pin: rekey(curation.pin),
  };
}
