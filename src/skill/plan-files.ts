import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../errors.js";
import { decodeLossily, readBytes } from "../files/read-text.js";
import { splitConflict } from "../files/split-conflict.js";
import { shortHash } from "../text/short-hash.js";
import { blankCuration, CURATION_FILE } from "./curation/curation-file.js";
import { looseFingerprint, withoutLayout } from "./fingerprint.js";
import { lacksRules, RULES_FILE } from "./read-skill.js";
import { MARKDOWN_FILES, renderSkill } from "./render-skill.js";
import type { Skill } from "./skill-schema.js";
import { skillText } from "./skill-text.js";

export interface FileOptions {
  /** The config's folder of template overrides. */
  templates?: string;
  /** Replace hand edits, keeping a copy of each edited file. */
  force?: boolean;
  /** git has mixed two renderings, so no checksum can tell a hand edit. Both sides' files are in its history. */
  afterMerge?: boolean;
}

export interface FilePlan {
  /** For `replaceFiles`: only those that differ from the disk. */
  files: Map<string, string | Buffer>;
  warnings: string[];
}

/** Git and editors change line endings and the final newline without anybody meaning an edit. */
function checksum(text: string): string {
  return shortHash(text.replaceAll("\r\n", "\n").trimEnd(), 16);
}

function textOnDisk(file: string): string | undefined {
  return existsSync(file) ? decodeLossily(readBytes(file)) : undefined;
}

/** The file is as it was rendered, or as a formatter leaves that. */
function isAsRendered(text: string, path: string, { checksums, fingerprints }: Partial<Skill> = {}): boolean {
  return checksum(text) === checksums?.[path] || looseFingerprint(text) === fingerprints?.[path];
}

/** All that belongs in the repository. */
export function skillFiles(dir: string): string[] {
  return [RULES_FILE, CURATION_FILE, ...MARKDOWN_FILES].map((path) => join(dir, path));
}

export function missingFiles(dir: string): string[] {
  return MARKDOWN_FILES.filter((path) => !existsSync(join(dir, path)));
}

/** One warning for each generated file that is no longer as it was rendered. */
export function noticeHandEdits(dir: string, skill: Skill): string[] {
  return MARKDOWN_FILES.flatMap((path) => {
    const found = textOnDisk(join(dir, path));
    return found === undefined || isAsRendered(found, path, skill) ? [] : editedWarning(join(dir, path));
  });
}

/** The user's templates would no longer give the Markdown that was written. */
export function templatesChanged(skill: Skill, templates: string): boolean {
  return [...renderSkill(skill, templates)].some(([path, markdown]) => checksum(markdown) !== skill.checksums?.[path]);
}

function editedWarning(file: string): string {
  return `${file} was edited by hand and is left as it is. It will hold up the next change to the skill.`;
}

/** What must be written for `dir` to hold the skill. Refuses to lose a hand edit. */
export function planFiles(dir: string, skill: Skill, previous: Skill | undefined, options: FileOptions): FilePlan {
  const { files, warnings }: FilePlan = { files: new Map(), warnings: [] };
  const checksums: Record<string, string> = {};
  const fingerprints: Record<string, string> = {};
  for (const [path, markdown] of renderSkill(skill, options.templates)) {
    const file = join(dir, path);
    const found = textOnDisk(file);
    checksums[path] = checksum(markdown);
    fingerprints[path] = looseFingerprint(markdown);
    const isDue = checksums[path] !== previous?.checksums?.[path];
    if (found === undefined || options.afterMerge || splitConflict(found)) {
      if (found !== markdown) files.set(path, markdown);
    } else if (isAsRendered(found, path, { checksums, fingerprints }) || isAsRendered(found, path, previous)) {
      const isOutdated = isDue && checksum(found) !== checksums[path];
      if (isOutdated) files.set(path, markdown);
    } else if (options.force) {
      const copy = `${path}.${checksum(found).slice(0, 6)}.bak`;
      files.set(copy, readFileSync(file)).set(path, markdown);
      warnings.push(`${file} was edited by hand and has been replaced. Your version is in ${join(dir, copy)}.`);
    } else if (!isDue) {
      warnings.push(editedWarning(file));
    } else if (!previous && missingFiles(dir).length === 0) {
      throw lacksRules(dir);
    } else {
      throw new InputError(
        `${file} was edited by hand, so the skill was left as it is. Move the edit into ${CURATION_FILE} or a ` +
          "template, then run this with --force, which keeps a copy.",
      );
    }
  }

  const json = skillText({ ...skill, checksums, fingerprints });
  if (withoutLayout(textOnDisk(join(dir, RULES_FILE)) ?? "") !== withoutLayout(json)) files.set(RULES_FILE, json);
  if (!previous && !existsSync(join(dir, CURATION_FILE))) files.set(CURATION_FILE, blankCuration());
  return { files, warnings };
}
