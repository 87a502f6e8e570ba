import { existsSync, statSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import type { Change } from "../change/change.js";
import { editsTo, trustedText } from "../change/trusted-text.js";
import { type Config, configSchema } from "../config/config-schema.js";
import { CONFIG_NAMES, findConfig } from "../config/find-config.js";
import { parseConfig } from "../config/load-config.js";
import { InputError } from "../errors.js";
import { note } from "../terminal/output.js";
import { type Lens, parseLens } from "./model/load-lenses.js";

/** The base's version, with a note, where the change edits the file. */
export async function readTrusted(change: Change, file: string): Promise<string | undefined> {
  const text = await trustedText(change, file);
  if (editsTo(change, file).length === 0) return text;
  const name = relative(".", file);
  if (text === undefined) note(`The change adds ${name}, so the review goes without it until it is merged.`);
  else note(`The change edits ${name}, so the review uses the version before it.`);
  return text;
}

export async function trustedConfig(change: Change, named: string | undefined): Promise<Config> {
  const defaults = configSchema.parse({});
  // From a subfolder, the whole branch is reviewed, so the project's own files are those at the checkout's root.
  const isProject = [...CONFIG_NAMES, defaults.out, defaults.db].some((name) => existsSync(name));
  const root = resolve(isProject ? "." : (change.checkout ?? "."));
  const candidates =
    named === undefined ? CONFIG_NAMES.map((name) => relative(".", join(root, name))) : [findConfig(named) ?? named];
  for (const file of candidates) {
    const text = await readTrusted(change, file);
    if (text === undefined) continue;
    const config = parseConfig(text, file);
    const templatesEdited = config.templates !== undefined && editsTo(change, config.templates).length > 0;
    if (templatesEdited)
      note(`The change edits ${relative(".", config.templates ?? "")}, so the review uses the built-in templates.`);
    return templatesEdited ? { ...config, templates: undefined } : config;
  }
  return { ...defaults, root, file: undefined, db: join(root, defaults.db), out: join(root, defaults.out) };
}

export async function readOwnLenses(config: Config, change: Change): Promise<Lens[]> {
  const lenses: Lens[] = [];
  for (const name of config.review.lenses) {
    const file = resolve(config.root, name);
    const edited = editsTo(change, file).length > 0;
    if (!edited && !statSync(file, { throwIfNoEntry: false })?.isFile()) {
      throw new InputError(`There is no lens file at ${file}. Correct review.lenses in the config.`);
    }
    if (edited) note(`The change edits ${name}, so the review uses the version before it.`);
    const source = await trustedText(change, file);
    if (source !== undefined) lenses.push(parseLens(source, file));
  }
  return lenses;
}
