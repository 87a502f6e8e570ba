import { existsSync } from "node:fs";
import { InputError } from "../errors.js";

export const DEFAULT_CONFIG = "precedent.config.yaml";
export const CONFIG_NAMES = [DEFAULT_CONFIG, "precedent.config.yml"];
export const DEFAULT_DB = "data/reviews.db";
export const DEFAULT_OUT = "generated-skills";

/** A config that the user names must exist; the default one is optional. */
export function findConfig(named: string | undefined): string | undefined {
  if (named === undefined) return CONFIG_NAMES.find((file) => existsSync(file));
  if (!existsSync(named))
    throw new InputError(`There is no config at ${named}. Check the path, or run precedent init.`);
  return named;
}
