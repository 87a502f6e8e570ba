import { existsSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { type Config, configSchema } from "../../config/config-schema.js";
import { DEFAULT_CONFIG, findConfig } from "../../config/find-config.js";
import { InputError } from "../../errors.js";
import type { Change } from "../../review/change.js";
import { editsTo, trustedText } from "../../review/trusted-text.js";
import { parseSkill, RULES_FILE, skillFolders } from "../../skill/read-skill.js";
import type { Skill } from "../../skill/skill-schema.js";
import { note } from "../../terminal/output.js";
import type { ReviewOptions } from "./options.js";

/** The config and the skills, each in the base's version where the change edits it. */

async function readTrusted(change: Change, file: string): Promise<string | undefined> {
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

/** `route` is false when the user has chosen the skills, by folder or by category. */
export async function trustedSkills(
  change: Change,
  config: Config,
  options: ReviewOptions,
): Promise<{ skills: Skill[]; route: boolean }> {
  const out = options.skills ?? config.out;
  // A skill that the change deletes is no longer on disk.
  const changed = change.files
    .filter(({ oldPath }) => basename(oldPath) === RULES_FILE)
    .map(({ oldPath }) => join(out, basename(dirname(oldPath))));
  if (options.skills !== undefined && !existsSync(out) && editsTo(change, out).length === 0) {
    throw new InputError(`There is no folder at ${out}. Check the path, or run precedent mine.`);
  }
  const siblings = skillFolders(out);
  const found: { dir: string; skill: Skill }[] = [];
  for (const dir of new Set([out, ...siblings, ...changed].map((folder) => resolve(folder)))) {
    const file = join(dir, RULES_FILE);
    const text = await readTrusted(change, file);
    if (text !== undefined) found.push({ dir, skill: parseSkill(text, file) });
  }

  const skills = found.map(({ skill }) => skill).filter(({ sample }) => sample === Boolean(options.sample));
  if (skills.length === 0 && found.length > 0 && !options.sample)
    note(`${relative(".", out) || out} holds only the sample's skills, which need --sample.`);
  if (!options.category) return { skills, route: !(options.skills && found[0]?.dir === resolve(out)) };
  return { skills: await ofCategories(skills, options.category, config), route: false };
}

async function ofCategories(skills: Skill[], names: string[], config: Config): Promise<Skill[]> {
  const { resolveCategory } = await import("../../config/resolve-category.js");
  const chosen = names.flatMap((name) => {
    const category = resolveCategory(name, config.categories).name;
    const matching = skills.filter((skill) => category === "all" || skill.category === category);
    if (matching.length > 0) return matching;
    throw new InputError(`There is no skill for ${name}. Make one with precedent mine --category ${category}.`);
  });
  return [...new Set(chosen)];
}
