import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { InputError } from "../../errors.js";
import { packageFile } from "../../files/package-file.js";
import { readText } from "../../files/read-text.js";
import { parseYaml } from "../../files/read-yaml.js";
import { refuseConflict } from "../../files/split-conflict.js";
import { MEND_MERGE } from "../read-skill.js";
import type { Skill } from "../skill-schema.js";
import { type Curation, curationSchema } from "./curation-schema.js";
import { type Decision, recordDecisions } from "./record-decisions.js";

export const CURATION_FILE = "curation.yaml";

/** A file's text, or undefined where there is none. */
export type ReadDecisions = (file: string) => string | undefined;

export const fromDisk: ReadDecisions = (file) => (existsSync(file) ? readText(file) : undefined);

export interface CurationLayer {
  file: string;
  curation: Curation;
}

/** For a skill's new file: comments that explain the format. */
export function blankCuration(): string {
  return readText(packageFile(`templates/skill/${CURATION_FILE}`));
}

export function parseCuration(text: string, file: string): Curation {
  refuseConflict(text, file, MEND_MERGE);
  return parseYaml(text, file, curationSchema).value;
}

/** The folder's file for all its skills, then the skill's own. The team's decisions are not about the sample. */
export function curationFiles(dir: string, { sample }: Pick<Skill, "sample">): string[] {
  return [...(sample ? [] : [resolve(dir, "..", CURATION_FILE)]), resolve(dir, CURATION_FILE)];
}

export function sharedFiles({ file, curation }: CurationLayer): string[] {
  return curation.extends.map((path) => resolve(dirname(file), path));
}

/** Those of the files that exist, each after the ones that it extends. A later layer overrules an earlier one. */
export function readLayers(files: string[], read = fromDisk): CurationLayer[] {
  return files.flatMap((file) => {
    const text = read(file);
    if (text === undefined) return [];
    const layer = { file, curation: parseCuration(text, file) };
    return [...sharedFiles(layer).map((shared) => readShared(shared, file, read)), layer];
  });
}

function readShared(file: string, namedIn: string, read: ReadDecisions): CurationLayer {
  const text = read(file);
  if (text === undefined) {
    throw new InputError(`${namedIn} extends ${file}, which does not exist. Fetch that file, or correct the path.`);
  }
  const curation = parseCuration(text, file);
  if (curation.extends.length === 0) return { file, curation };
  throw new InputError(`${file} is shared, so it cannot extend another file. List them all in ${namedIn}.`);
}

export function joinLayers(layers: CurationLayer[]): Curation {
  return layers.map(({ curation }) => curation).reduce(overlay, curationSchema.parse({}));
}

function overlay(wide: Curation, narrow: Curation): Curation {
  const [rejected, added] = [narrow.reject.map(({ id }) => id), narrow.add.map(({ id }) => id)];
  const decidedAgain = new Set([...narrow.accept, ...rejected]);
  const unite = <T>(one: Map<string, T>, other: Map<string, T>, both: (a: T, b: T) => T) =>
    new Map([...one, ...[...other].map(([id, b]): [string, T] => [id, one.has(id) ? both(one.get(id) as T, b) : b])]);
  return {
    extends: [],
    requireAcceptance: narrow.requireAcceptance ?? wide.requireAcceptance,
    accept: [...wide.accept.filter((id) => !decidedAgain.has(id)), ...narrow.accept],
    keep: [...wide.keep, ...narrow.keep],
    reject: [...wide.reject.filter(({ id }) => !decidedAgain.has(id)), ...narrow.reject],
    edit: unite(wide.edit, narrow.edit, (a, b) => ({ ...a, ...b })),
    merge: unite(wide.merge, narrow.merge, (a, b) => [...a, ...b]),
    add: [...wide.add.filter(({ id }) => !added.includes(id)), ...narrow.add],
    drop: unite(wide.drop, narrow.drop, (a, b) => [...a, ...b]),
    pin: unite(wide.pin, narrow.pin, (_a, b) => b),
  };
}

export interface SkillCuration {
  /** All that holds for the skill. */
  curation: Curation;
  /** What its own file says, beside the rules that any file adds. */
  own: Curation;
}

export function readCuration(dir: string, skill: Pick<Skill, "sample">, read = fromDisk): SkillCuration {
  const layers = readLayers(curationFiles(dir, skill), read);
  const curation = joinLayers(layers);
  const own = joinLayers(layers.filter(({ file }) => file === resolve(dir, CURATION_FILE)));
  return { curation, own: { ...own, add: curation.add } };
}

/** The skill's curation with the decisions added to its own file and, if there are any, that file's new text. */
export function curationAfter(
  dir: string,
  decisions: Decision[],
  skill: Pick<Skill, "sample"> = { sample: false },
): SkillCuration & { text?: string } {
  const current = readCuration(dir, skill);
  if (decisions.length === 0) return current;
  const own = resolve(dir, CURATION_FILE);
  const { text } = recordDecisions(fromDisk(own) ?? blankCuration(), own, decisions);
  return { ...readCuration(dir, skill, (file) => (file === own ? text : fromDisk(file))), text };
}
