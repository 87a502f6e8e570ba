import { dirname, resolve } from "node:path";
import type { SchemaOptions } from "yaml";
import type { z } from "zod";
import { parseYaml, readYaml } from "../files/read-yaml.js";
import { type Config, configSchema } from "./config-schema.js";
import { findConfig } from "./find-config.js";

/** Only the schema knows what is a number: as one, the label 1.10 would be 1.1, and the month 2025.10 January. */
const NUMBERS_AS_TEXT: SchemaOptions = { schema: "failsafe", customTags: ["null", "bool"] };

export function loadConfig(named?: string): Config {
  const file = findConfig(named);
  return locate(file ? readYaml(file, configSchema, NUMBERS_AS_TEXT) : configSchema.parse({}), file);
}

/** A config whose text does not come from the disk, such as a base commit's version of `file`. */
export function parseConfig(text: string, file: string): Config {
  return locate(parseYaml(text, file, configSchema, NUMBERS_AS_TEXT).value, file);
}

/** Paths are relative to the config, so that cron can run from any folder. */
function locate(values: z.infer<typeof configSchema>, file: string | undefined): Config {
  const root = resolve(file ? dirname(file) : ".");
  return {
    ...values,
    root,
    file,
    db: resolve(root, values.db),
    out: resolve(root, values.out),
    templates: values.templates && resolve(root, values.templates),
  };
}

/** What a config says about the user's repositories and people does not fit the invented ones. */
export function forSample(config: Config): Config {
  const refresh = { ...config.refresh, since: undefined, checkouts: [], requireAcceptance: false };
  return { ...config, repos: undefined, refresh, mining: { ...config.mining, allowReviewers: [] } };
}
