import { isUtf8 } from "node:buffer";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import type { ExportTarget } from "../../config/export-settings.js";
import { InputError } from "../../errors.js";
import { shortHash } from "../../text/short-hash.js";
import type { StoredSkill } from "../read-skill.js";

export interface ExportRequest {
  skills: StoredSkill[];
  targets: ExportTarget[];
  /** The root of the repository that receives the files. */
  root: string;
  rulesPerSkill: number;
  router: string | undefined;
  templates: string | undefined;
  warn(message: string): void;
}

export interface Edit {
  path: string;
  /** Null removes the file. */
  content: string | Buffer | null;
  /** It would replace something that a person wrote. */
  losesEdits?: boolean;
  /** Written before any other edit, so that a run which is killed leaves a record of what it may have written. */
  interim?: string;
}

/** Ignores white space, which git and formatters change without anybody meaning an edit. */
export function fingerprint(content: string | Buffer): string {
  return shortHash(content.toString().replace(/\s+/g, ""), 12);
}

/** A file that the user also writes, or "". It is not decoded further, so their part is written back byte for byte. */
export function readShared(path: string): string {
  const bytes = existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
  if (!isUtf8(bytes) || bytes.includes(0))
    throw new InputError(`${path} is not UTF-8 text. Save it as UTF-8, then export again.`);
  return bytes.toString();
}

export function namesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder).sort() : [];
}
