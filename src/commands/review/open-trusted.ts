import { relative, resolve } from "node:path";
import { type Config, configSchema } from "../../config/config-schema.js";
import { DEFAULT_CONFIG, findConfig } from "../../config/find-config.js";
import type { Change } from "../../review/change.js";
import { editsTo, trustedText } from "../../review/trusted-text.js";
import { note } from "../../terminal/output.js";

/** The base's version, with a note, where the change edits the file. */
export async function readTrusted(change: Change, file: string): Promise<string | undefined> {
  if (editsTo(change, file).length > 0)
    note(`The change edits ${relative(".", file)}, so the review uses the version before it.`);
  return trustedText(change, file);
}

export async function trustedConfig(change: Change, named: string | undefined): Promise<Config> {
  const candidates = named === undefined ? [DEFAULT_CONFIG, "precedent.config.yml"] : [findConfig(named) ?? named];
  for (const file of candidates) {
    const text = await readTrusted(change, file);
    if (text === undefined) continue;
    const { parseConfig } = await import("../../config/load-config.js");
    const config = parseConfig(text, file);
    const templatesEdited = config.templates !== undefined && editsTo(change, config.templates).length > 0;
    if (templatesEdited)
      note(`The change edits ${relative(".", config.templates ?? "")}, so the review uses the built-in templates.`);
    return templatesEdited ? { ...config, templates: undefined } : config;
  }
  // Not through parseConfig: with nothing to parse, loading YAML would be a twentieth of the review's time.
  const defaults = configSchema.parse({}, { jitless: true });
  return { ...defaults, root: resolve(), file: undefined, db: resolve(defaults.db), out: resolve(defaults.out) };
}
