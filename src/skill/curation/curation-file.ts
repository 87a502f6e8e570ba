import { existsSync } from "node:fs";
import { join } from "node:path";
import { packageFile } from "../../files/package-file.js";
import { readText } from "../../files/read-text.js";
import { readYaml } from "../../files/read-yaml.js";
import { type Curation, curationSchema } from "./curation-schema.js";
import { type Decision, recordDecisions } from "./record-decisions.js";

export const CURATION_FILE = "curation.yaml";

function readCuration(dir: string): Curation {
  const file = join(dir, CURATION_FILE);
  return existsSync(file) ? readYaml(file, curationSchema) : curationSchema.parse({});
}

/** The file's text or, where there is none yet, comments that explain the format. */
export function curationText(dir: string): string {
  const file = join(dir, CURATION_FILE);
  return readText(existsSync(file) ? file : packageFile(`templates/skill/${CURATION_FILE}`));
}

/** The folder's curation with the decisions added and, if there are any, the file's new text. */
export function curationAfter(dir: string, decisions: Decision[]): { curation: Curation; text?: string } {
  const curation = readCuration(dir);
  return decisions.length === 0
    ? { curation }
    : recordDecisions(curationText(dir), join(dir, CURATION_FILE), decisions);
}
