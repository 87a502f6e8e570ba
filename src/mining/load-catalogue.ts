import { z } from "zod";
import { InputError, messageOf } from "../errors.js";
import { packageFile } from "../files/package-file.js";
import { readYaml } from "../files/read-yaml.js";
import type { Rule } from "../skill/skill-schema.js";
import { splitWords } from "../text/words.js";
import { CONCERNS, type Concern } from "../vocabulary.js";
import { type CueMatcher, cueMatcher } from "./catalogue/match-cues.js";
import { lines, type PackEntry, packSchema, userPackSchema, wordClasses } from "./catalogue/pack-schema.js";
import { type Cue, cueParser } from "./catalogue/parse-cue.js";

/** A request that reviewers of many projects make. Only evidence from this history turns it into a rule. */
export interface Check
  extends Pick<
    Rule,
    "id" | "title" | "concern" | "kind" | "nature" | "severity" | "why" | "antiPattern" | "lookFor" | "detectors"
  > {
  /** The title to use when reviewers keep naming things, which stand in for `{names}`. */
  naming?: string;
  /** Decides between checks that both match: above 1 for a narrow check, below for a catch-all, 0 for off. */
  weight: number;
  examples: string[];
  /** The words of its pack's field. It applies only to a repository whose history uses them. */
  onlyWhere?: string[];
}

const SIGNALS = [
  "request",
  "appeal",
  "question",
  "objection",
  "chatter",
  "courtesy",
  "report",
  "nit",
  "ditto",
  "agreement",
  "dispute",
  "retraction",
  "concession",
  "generated",
  "imperative",
  "norm",
] as const;
export type Signal = (typeof SIGNALS)[number];

/** What a reviewer can want done about a thing that they name. */
const ROLES = ["use", "avoid", "update", "move"] as const;
export type Role = (typeof ROLES)[number];

/** What makes a sentence fit or unfit to be a title. data/phrases.yaml describes each. */
const TRAITS = ["leans", "points", "hedges", "passing", "explains"] as const;
export type Trait = (typeof TRAITS)[number];

/** What a cue says of a sentence. A longer cue has more strength. */
export type Label = { strength: number } & (
  | { signal: Signal }
  | { concern: Concern }
  | { check: Check; veto: boolean }
);

export interface Catalogue {
  checks: Check[];
  label: CueMatcher<Label>;
  /** For a sentence in which `$name` stands for the thing spoken of. */
  roles: CueMatcher<{ role: Role; strength: number }>;
  traits: CueMatcher<Trait>;
  /** The cue of some check for any project spells out this word, as one does `config`. */
  knows(symbol: string): boolean;
}

const BUILT_IN = ["design", "behaviour", "tests", "writing", "ml-runtime", "ml-serving", "detectors"];

const phrasesSchema = z.strictObject({
  words: wordClasses,
  signals: z.record(z.enum(SIGNALS), lines),
  roles: z.record(z.enum(ROLES), lines),
  traits: z.record(z.enum(TRAITS), lines),
  concerns: z.record(z.enum(CONCERNS), lines),
});

/** The built-in packs, then the user's. An entry whose id is known extends that check. */
export function loadCatalogue(packs: string[] = []): Catalogue {
  const phrasesFile = packageFile("data/phrases.yaml");
  const phrases = readYaml(phrasesFile, phrasesSchema);
  const classes = phrases.words;
  let parse = cueParser(classes);
  const checks = new Map<string, Check>();
  const cues: { cue: Cue; label: Label }[] = [];
  const add = (texts: string[], place: string, label: (strength: number) => Label) => {
    for (const cue of texts.map((text) => parseAt(place, text, parse))) {
      cues.push({ cue, label: label(strengthOf(cue)) });
    }
  };

  for (const signal of SIGNALS) add(phrases.signals[signal], phrasesFile, (strength) => ({ signal, strength }));
  const roles = ROLES.flatMap((role) =>
    phrases.roles[role]
      .map((text) => parseAt(phrasesFile, text, parse))
      .map((cue) => ({ cue, label: { role, strength: strengthOf(cue) } })),
  );
  const traits = TRAITS.flatMap((label) =>
    phrases.traits[label].map((text) => ({ cue: parseAt(phrasesFile, text, parse), label })),
  );
  for (const concern of CONCERNS) add(phrases.concerns[concern], phrasesFile, (strength) => ({ concern, strength }));
  for (const file of [...BUILT_IN.map((name) => packageFile(`data/catalogue/${name}.yaml`)), ...packs]) {
    const pack = readYaml(file, packs.includes(file) ? userPackSchema : packSchema);
    for (const [name, words] of Object.entries(pack.words)) classes[name] = [...(classes[name] ?? []), ...words];
    if (Object.keys(pack.words).length > 0) parse = cueParser(classes);
    for (const entry of pack.checks) {
      const fresh = () => ({ ...newCheck(entry, file), ...packFields(pack, packs.includes(file)) });
      const check = extend(checks.get(entry.id) ?? fresh(), entry);
      checks.set(check.id, check);
      add(entry.cues, `${file}: ${entry.id}`, (strength) => ({ check, veto: false, strength }));
      add(entry.unless, `${file}: ${entry.id}`, (strength) => ({ check, veto: true, strength }));
    }
  }
  const slots = cues.flatMap(({ cue, label }) =>
    "check" in label && !label.check.onlyWhere ? cue.flatMap((phrase) => phrase.slots) : [],
  );
  const spelt = new Set([...new Set(slots.map(({ key }) => key))].flatMap((key) => key.split("|")));
  return {
    checks: [...checks.values()],
    label: cueMatcher(cues),
    roles: cueMatcher(roles),
    traits: cueMatcher(traits),
    knows: (symbol) => spelt.has(String(splitWords(symbol))),
  };
}

function parseAt(place: string, text: string, parse: (text: string) => Cue): Cue {
  try {
    return parse(text);
  } catch (error) {
    throw new InputError(`${place}: in the cue "${text}", ${messageOf(error)}. Correct it and run the command again.`);
  }
}

function strengthOf(cue: Cue): number {
  return 0.85 + 0.15 * Math.min(4, cue.flatMap((phrase) => phrase.slots).length);
}

function newCheck({ id, title, concern }: PackEntry, file: string): Check {
  if (!title || !concern) throw new InputError(`${file}: the new check ${id} needs a title and a concern. Add them.`);
  const lists = { lookFor: [], examples: [], detectors: [] };
  return { id, title, concern, kind: "issue", severity: "medium", weight: 1, why: "", ...lists };
}

/** A team writes a check of its own because a newcomer would not know it. */
function packFields({ onlyWhere }: Pick<Check, "onlyWhere">, isUsers: boolean): Pick<Check, "onlyWhere" | "nature"> {
  return { onlyWhere, nature: isUsers ? "convention" : "general" };
}

/** In place, because the cues of earlier packs point to this object. */
function extend(check: Check, { lookFor, examples, detectors, cues: _, unless: __, ...fields }: PackEntry): Check {
  if (fields.title && !fields.naming) check.naming = undefined;
  check.lookFor.push(...lookFor);
  check.examples.push(...examples);
  check.detectors.push(...detectors);
  return Object.assign(check, fields);
}
