import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../errors.js";
import { decodeLossily, readBytes } from "../files/read-text.js";
import { CURATION_FILE, curationText } from "./curation/curation-file.js";
import { skillText } from "./evidence-lines.js";
import { RULES_FILE } from "./read-skill.js";
import { MARKDOWN_FILES, renderSkill } from "./render-skill.js";
import type { Skill } from "./skill-schema.js";

export interface FileOptions {
  /** The config's folder of template overrides. */
  templates?: string;
  /** Replace hand edits, keeping a copy of each edited file. */
  force?: boolean;
}

export interface FilePlan {
  /** For `replaceFiles`: only those that differ from the disk. */
  files: Map<string, string | Buffer>;
  warnings: string[];
}

/** Git and editors change line endings and the final newline without anybody meaning an edit. */
function checksum(text: string): string {
  return createHash("sha256").update(text.replaceAll("\r\n", "\n").trimEnd()).digest("hex").slice(0, 16);
}

function checksumOnDisk(file: string): string | undefined {
  return existsSync(file) ? checksum(decodeLossily(readBytes(file))) : undefined;
}

export function missingFiles(dir: string): string[] {
  return MARKDOWN_FILES.filter((path) => !existsSync(join(dir, path)));
}

/** One warning for each generated file that is no longer as it was rendered. */
export function noticeHandEdits(dir: string, { checksums = {} }: Skill): string[] {
  return MARKDOWN_FILES.filter((path) => ![undefined, checksums[path]].includes(checksumOnDisk(join(dir, path)))).map(
    (path) => editedWarning(join(dir, path)),
  );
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
  for (const [path, markdown] of renderSkill(skill, options.templates)) {
    const file = join(dir, path);
    const [found, recorded, wanted] = [checksumOnDisk(file), previous?.checksums?.[path], checksum(markdown)];
    checksums[path] = wanted;
    if (found === wanted) continue;
    if (found === undefined || found === recorded) {
      files.set(path, markdown);
    } else if (options.force) {
      const copy = `${path}.${found.slice(0, 6)}.bak`;
      files.set(copy, readFileSync(file)).set(path, markdown);
      warnings.push(`${file} was edited by hand and has been replaced. Your version is in ${join(dir, copy)}.`);
    } else if (recorded === wanted) {
      warnings.push(editedWarning(file));
    } else {
      throw new InputError(
        `${file} was edited by hand, so the skill was left as it is. Move the edit into ${CURATION_FILE} or a ` +
          "template, then run this with --force, which keeps a copy.",
      );
    }
  }

  const json = skillText({ ...skill, checksums });
  if (checksumOnDisk(join(dir, RULES_FILE)) !== checksum(json)) files.set(RULES_FILE, json);
  if (!previous && !existsSync(join(dir, CURATION_FILE))) files.set(CURATION_FILE, curationText(dir));
  return { files, warnings };
}
