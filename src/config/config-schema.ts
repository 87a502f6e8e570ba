import { z } from "zod";
import { categoryDefinition } from "./category-schema.js";
import { exportSettings } from "./export-settings.js";
import { listOf, path, repo } from "./fields.js";
import { DEFAULT_DB, DEFAULT_OUT } from "./find-config.js";
import { llmSettings } from "./llm-settings.js";
import { miningSettings } from "./mining-settings.js";
import { modeSettings } from "./mode-settings.js";
import { refreshSettings } from "./refresh-settings.js";
import { reviewSettings } from "./review-settings.js";
import { syncSettings } from "./sync-settings.js";

export const configSchema = z.strictObject({
  repos: listOf(repo).optional().describe("The repositories to sync and mine, as OWNER/NAME."),
  db: path.default(DEFAULT_DB).describe("The database."),
  out: path.default(DEFAULT_OUT).describe("The folder that holds the skills."),
  templates: path.optional().describe("A folder of templates that replace the built-in ones of the same name."),
  categories: z.record(z.string(), categoryDefinition).default({}).describe("Your own categories, by name."),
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
