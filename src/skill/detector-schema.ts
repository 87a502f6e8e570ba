import { z } from "zod";
import { inScope } from "../paths/match-paths.js";
import { GRAMMARS, languageName } from "../syntax/grammars.js";
import { SEVERITIES } from "../vocabulary.js";

/** Every pattern is in RE2 syntax. docs/rules.md introduces the kinds. */
const pattern = z.string().min(1);

/** Whether a field of the schemas below, optional or not, holds a pattern. */
export function isPatternField(field: unknown): boolean {
  return (field instanceof z.ZodOptional ? field.unwrap() : field) === pattern;
}

const common = {
  /** Globs; none means every file. One that starts with ! leaves files out. */
  paths: z.array(z.string()).default([]),
  /** The globs to which the team has confined its rule. A file must match these as well. */
  within: z.array(z.string()).optional(),
  /** What is wrong where it fires, and what to do; the rule's words otherwise. */
  message: z.string().optional(),
  fix: z.string().optional(),
  /** For a detector that is less, or more, sure of harm than its rule. */
  severity: z.enum(SEVERITIES).optional(),
};

const count = z.number().int().nonnegative();

/** How a detector did on the history that it was mined from. Each pair is how often it fired, and of how many. */
const trialSchema = z.object({
  /** Of the hunks that drew the rule's comments, those on which it fires and those on which it does not. */
  hits: count,
  misses: count,
  /** The code that reviewers suggested instead. */
  suggested: z.object({ fired: count, of: count }),
  /** The hunks of threads on other subjects. */
  elsewhere: z.object({ fired: count, of: count }),
  /** The checkout's lines, where there was one. */
  tree: z.object({ fired: count, of: count }).optional(),
});
export type DetectorTrial = z.infer<typeof trialSchema>;

const surroundings = {
  trial: trialSchema.optional(),
  /** Excuses a match when found in the statement, the three lines above it or the one below, comments included. */
  unless: pattern.optional(),
  /** Excuses every match in a file where it is found. */
  unlessFile: pattern.optional(),
  /** Tested on the first line of each enclosing block. */
  inside: pattern.optional(),
  notInside: pattern.optional(),
  /** Tested on the block that the statement opens, its lines trimmed and joined by "; ". */
  body: pattern.optional(),
  unlessBody: pattern.optional(),
};

const addedLine = z.object({
  kind: z.literal("added-line"),
  pattern,
  ...common,
  /** The subject. Without it, code, and the strings and comments that the pattern spells out. */
  in: z.enum(["code", "strings", "comments", "anywhere"]).optional(),
  ...surroundings,
});

const call = z.object({
  kind: z.literal("call"),
  /** Must match the whole dotted name, after Python's import aliases are resolved. */
  callee: pattern,
  /** Tested on the text between the brackets. */
  with: pattern.optional(),
  without: pattern.optional(),
  ...common,
  ...surroundings,
});

const mapping = z.record(z.string(), z.unknown());

/** `rule`, `constraints`, `utils` and `transform` are ast-grep's, which checks them when they are used. */
const syntax = z.object({
  kind: z.literal("syntax"),
  language: z.preprocess((name) => (typeof name === "string" ? languageName(name) : name), z.enum(GRAMMARS)),
  rule: mapping,
  constraints: mapping.optional(),
  utils: mapping.optional(),
  transform: mapping.optional(),
  ...common,
  /** Not advice, as in the other kinds, but the template of the code that replaces a match. */
  fix: z.string().optional(),
  /** Its own tests: code on which it must fire, and code on which it must not. */
  wrong: z.array(z.string()).optional(),
  right: z.array(z.string()).optional(),
  trial: trialSchema.optional(),
});

const trigger = {
  /** The change's title must match, in any letter case. */
  title: pattern.optional(),
  /** An added line in `paths` must match. */
  added: pattern.optional(),
  /** How many lines the change must add in `paths`. */
  minLines: z.number().int().positive().optional(),
};

const missingEvidence = z.object({
  kind: z.literal("missing-evidence"),
  /** What the description should hold, in any letter case. */
  expect: pattern,
  ...common,
  ...trigger,
});

const missingChange = z.object({
  kind: z.literal("missing-change"),
  /** Globs, of which the change should touch one. */
  expect: z.array(z.string()).min(1),
  ...common,
  ...trigger,
});

const addedFile = z.object({
  kind: z.literal("added-file"),
  /** Fires only on a text file whose first lines do not match this. */
  lacks: pattern.optional(),
  ...common,
});

/** Spots a rule's fault in a diff, with no model. */
export const detectorSchema = z.discriminatedUnion("kind", [
  addedLine,
  call,
  syntax,
  addedFile,
  missingEvidence,
  missingChange,
]);
export type Detector = z.infer<typeof detectorSchema>;

/** One that points at code, as against one about whole files or the change as a whole. */
export type CodeDetector = Extract<Detector, { kind: "added-line" | "call" | "syntax" }>;
export type SyntaxDetector = Extract<Detector, { kind: "syntax" }>;
export type ChangeDetector = Exclude<Detector, CodeDetector>;

export function isCodeDetector(detector: Detector): detector is CodeDetector {
  return detector.kind === "added-line" || detector.kind === "call" || detector.kind === "syntax";
}

export function coversPath({ paths, within = [] }: Detector, path: string): boolean {
  return inScope(paths, path) && inScope(within, path);
}
