import { existsSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import type { Change } from "../change/change.js";
import { askGit } from "../change/target/git.js";
import { editsTo, pathIn } from "../change/trusted-text.js";
import type { Config } from "../config/config-schema.js";
import { resolveCategory } from "../config/resolve-category.js";
import { InputError } from "../errors.js";
import { readBytes } from "../files/read-text.js";
import {
  CURATION_FILE,
  curationFiles,
  joinLayers,
  parseCuration,
  readLayers,
  sharedFiles,
} from "../skill/curation/curation-file.js";
import type { Curation } from "../skill/curation/curation-schema.js";
import { isCheckId } from "../skill/curation/silence.js";
import { halfSkills, lacksRules, RULES_FILE, skillFolders } from "../skill/read-skill.js";
import type { Skill } from "../skill/skill-schema.js";
import { type SkimmedSkill, skimSkill } from "../skill/skim-skill.js";
import { note } from "../terminal/output.js";
import { readTrusted } from "./open-trusted.js";
import { routeSkills } from "./route-skills.js";

type Found = SkimmedSkill & { dir: string };

/**
 * The skills on offer for `change`, each in the base's version where `edits` touch it. Only those that apply
 * are opened. If none does, all come without their rules and with `route`, so that the report can name them.
 * `rejected` has the built-in checks and lenses that are silenced for the whole folder, where no skill says so.
 */
export async function chooseSkills(
  { change, edits }: { change: Change; edits: Change },
  config: Config,
  options: { skills?: string; category?: string[]; sample?: boolean },
): Promise<{ skills: Skill[]; route: boolean; rejected: string[] }> {
  const out = options.skills ?? config.out;
  if (options.skills !== undefined && !existsSync(out) && editsTo(edits, out).length === 0) {
    throw new InputError(`There is no folder at ${out}. Check the path, or run precedent mine.`);
  }
  const found = await skimFolder(out, edits);
  if (found.length === 0 && change.checkout) await refuseSparse(out, change.checkout);
  const usable = found.filter(({ sample }) => sample === Boolean(options.sample));
  if (usable.length === 0 && found.length > 0 && !options.sample)
    note(`${relative(".", out) || out} holds only the sample's skills, which need --sample.`);

  const offered = options.category ? ofCategories(usable, options.category, config) : usable;
  const chosen = options.category || (options.skills && found[0]?.dir === resolve(out));
  const applying = chosen ? offered : routeSkills(offered, change);
  const decisionsIn = trustedDecisions(edits);
  if (applying.length === 0) {
    const wide = await decisionsIn(options.sample ? [] : [resolve(out, CURATION_FILE)]);
    const rejected = wide?.reject.map(({ id }) => id).filter(isCheckId) ?? [];
    return { skills: offered.map((skill) => ({ ...skill, rules: [] })), route: true, rejected };
  }
  const skills: Skill[] = [];
  for (const skill of applying) skills.push(skill.open(await decisionsIn(curationFiles(skill.dir, skill))));
  return { skills, route: false, rejected: [] };
}

async function skimFolder(out: string, edits: Change): Promise<Found[]> {
  // A skill that the change deletes is no longer on disk.
  const changed = edits.files
    .filter(({ oldPath }) => basename(oldPath) === RULES_FILE)
    .map(({ oldPath }) => join(out, basename(dirname(oldPath))));
  const found: Found[] = [];
  for (const dir of new Set([out, ...skillFolders(out), ...changed].map((folder) => resolve(folder)))) {
    const file = join(dir, RULES_FILE);
    // As bytes, most of which are never decoded.
    const untouched = existsSync(file) && editsTo(edits, file).length === 0;
    const content = untouched ? readBytes(file) : await readTrusted(edits, file);
    if (content !== undefined) found.push({ ...skimSkill(content, file), dir });
  }
  const broken = halfSkills(out).find((dir) => editsTo(edits, join(dir, RULES_FILE)).length === 0);
  if (broken) throw lacksRules(broken);
  return found;
}

/** A sparse checkout, as CI jobs make, would pass every change for want of rules. */
async function refuseSparse(out: string, checkout: string): Promise<void> {
  const folder = pathIn(checkout, out);
  const listed = await askGit(["ls-files", "-t", "-z", "--", folder], { cwd: checkout });
  if (!listed?.split("\0").some((entry) => entry.startsWith("S ") && basename(entry) === RULES_FILE)) return;
  throw new InputError(`This sparse checkout leaves out the skills. Run git sparse-checkout add ${folder}.`);
}

/** Reads files of decisions and those that they extend, each once. With no such file, a skill stands as it was written. */
function trustedDecisions(edits: Change): (files: string[]) => Promise<Curation | undefined> {
  const texts = new Map<string, string | undefined>();
  const read = async (file: string) => {
    if (!texts.has(file)) texts.set(file, await readTrusted(edits, file));
    return texts.get(file);
  };
  return async (files) => {
    for (const file of files) {
      const curation = parseCuration((await read(file)) ?? "", file);
      for (const shared of sharedFiles({ file, curation })) {
        // A file that the change adds, or brings with a submodule, has no earlier version to obey.
        if ((await read(shared)) === undefined && editsTo(edits, shared).length > 0) texts.set(shared, "");
      }
    }
    const layers = readLayers(files, (file) => texts.get(file));
    return layers.length > 0 ? joinLayers(layers) : undefined;
  };
}

function ofCategories(skills: Found[], names: string[], config: Config): Found[] {
  const chosen = names.flatMap((name) => {
    const category = resolveCategory(name, config.categories).name;
    const matching = skills.filter((skill) => category === "all" || skill.category === category);
    if (matching.length > 0) return matching;
    throw new InputError(`There is no skill for ${name}. Make one with precedent mine --category ${category}.`);
  });
  return [...new Set(chosen)];
}
