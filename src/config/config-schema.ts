import { z } from "zod";
import { categoryDefinition } from "./category-schema.js";
import { exportSettings } from "./export-settings.js";
import { date, flag, listOf, path, repo, text } from "./fields.js";
import { DEFAULT_DB, DEFAULT_OUT } from "./find-config.js";
import { llmSettings } from "./llm-settings.js";
import { miningSettings } from "./mining-settings.js";
import { modeSettings, reviewSettings } from "./review-settings.js";
import { syncSettings } from "./sync-settings.js";

const refreshSettings = z.strictObject({
  categories: listOf(text)
    .default([])
    .describe("The categories that refresh makes a skill for, besides keeping every skill in `out` current."),
  since: date.optional().describe("Mine only pulls merged since this date."),
  checkouts: listOf(path)
    .default([])
    .describe("Checkouts of the repositories, for retiring rules about code that is gone."),
  requireAcceptance: flag.default(false).describe("Hold each new rule back until `precedent rules accept` names it."),
});

export const configSchema = z.strictObject({
  repos: listOf(repo).optional().describe("The repositories to sync and mine, as OWNER/NAME."),
  db: path.default(DEFAULT_DB).describe("The database."),
  out: path.default(DEFAULT_OUT).describe("The folder that holds the skills."),
  templates: path.optional().describe("A folder of templates that replace the built-in ones of the same name."),
  categories: z
    .record(z.string(), categoryDefinition)
    .default({})
    .describe("Your own categories, by name. One named like a built-in category replaces it."),
  sync: syncSettings.prefault({}),
  mining: miningSettings.prefault({}),
  llm: llmSettings.prefault({}),
  review: reviewSettings.extend(modeSettings.shape).prefault({}),
  refresh: refreshSettings.prefault({}),
  export: exportSettings.prefault({}),
});

/** `db`, `out` and `templates` are resolved already; resolve any other path against `root`. */
export type Config = z.infer<typeof configSchema> & {
  /** The config's folder, or the working directory when there is no config. */
  root: string;
  file: string | undefined;
};
