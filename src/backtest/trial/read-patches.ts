import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { ChangedFile } from "../../change/change.js";
import { parseDiff } from "../../change/diff/parse-diff.js";
import { InputError } from "../../errors.js";
import { isFolder } from "../../files/is-folder.js";
import { decodeLossily, readBytes } from "../../files/read-text.js";
import type { Pull } from "../../store/records.js";

/** A pull's whole change, or undefined when it cannot be had. */
export type PatchSource = (pull: Pull) => Promise<ChangedFile[] | undefined>;

/** 123.diff, pr123.diff, PR-123.patch; under OWNER/NAME/ where it is meant for one repository. */
const PATCH_NAME = /^(?:([^/]+\/[^/]+)\/)?(?:pr|pull)?[-_ #]?0*(\d+)\.(?:diff|patch)$/;

const MAX_MIB = 64;

export function patchesInFolder(folder: string): PatchSource {
  if (!isFolder(folder)) {
    throw new InputError(`${folder} is not a folder. Give --patches a folder of files such as pr123.diff.`);
  }
  const files = new Map<string, string>();
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()) {
    const [, repo = "", number] = PATCH_NAME.exec(name.replaceAll("\\", "/").toLowerCase()) ?? [];
    if (number) files.set(`${repo}#${number}`, join(folder, name));
  }
  if (files.size === 0) throw new InputError(`${folder} holds no patches. Name each for its pull, as in pr123.diff.`);

  return async (pull) => {
    const file = files.get(`${pull.repo.toLowerCase()}#${pull.number}`) ?? files.get(`#${pull.number}`);
    if (!file) return undefined;
    const changed = parseDiff(decodeLossily(readBytes(file, MAX_MIB)), file);
    // Another repository may have a pull of the same number.
    return !pull.files?.length || changed.some(({ path }) => pull.files?.includes(path)) ? changed : undefined;
  };
}
