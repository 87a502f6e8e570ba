import { z } from "zod";
import { count, filled, flag, listOf, numeric, path, seconds, text } from "./fields.js";

export const reviewSettings = z.strictObject({
  protectedPaths: listOf(path).default([]).describe("Globs of files whose change is always flagged."),
  ignorePaths: listOf(path).default([]).describe("Globs of files that are listed but not reviewed."),
});
export type ReviewSettings = z.infer<typeof reviewSettings>;

const gate = z.strictObject({
  name: filled.describe("How the report names it."),
  run: filled.describe("A shell command. {files} stands for the changed files that `paths` selects."),
  paths: listOf(path).default([]).describe("It runs only when a changed file matches one of these globs."),
  timeoutSeconds: seconds.default(600).describe("How long it may take."),
});
export type Gate = z.infer<typeof gate>;

const check = gate.refine(({ paths }) => paths.length > 0, {
  path: ["paths"],
  error: "a check needs the globs that select it",
});

export const modeSettings = z.strictObject({
  gates: z.array(gate).default([]).describe("Commands that a deep review runs first, in this order."),
  checks: z.array(check).default([]).describe("Commands that --checks runs when the changed paths select them."),
  share: listOf(path)
    .default([])
    .describe("Ignored folders, such as node_modules, that are linked into the copy in which gates and checks run."),
  passEnv: listOf(text).default([]).describe("Further environment variables that gates and checks may see."),
  lenses: listOf(path).default([]).describe("Your own lens files. One named like a built-in lens replaces it."),
  skipLenses: listOf(text).default([]).describe("Lenses that are never applied."),
  lensesPerCall: count
    .optional()
    .describe("How many lenses share a call. By default all do in standard, and four in self."),
  lookUpRounds: numeric(z.int().min(0).max(10))
    .default(2)
    .describe(
      "How often the model may ask for files and searches before it must answer. In standard it asks once, unless this is 0.",
    ),
  style: flag.default(false).describe("Keep findings of pure style, as --style."),
});
export type ModeSettings = z.infer<typeof modeSettings>;
