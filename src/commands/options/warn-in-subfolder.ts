import { existsSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { CONFIG_NAMES, DEFAULT_DB, DEFAULT_OUT } from "../../config/find-config.js";
import { warn } from "../../terminal/output.js";
import type { GlobalOptions } from "./common.js";

let looked = false;

/**
 * Parent folders are not searched for a config. In a subfolder, a command would therefore advise making what the
 * project already has, or fetch the default repositories into a second database.
 */
export function warnInSubfolder({ config, db, sample }: GlobalOptions & { sample?: boolean }): void {
  if (looked || config !== undefined || db !== undefined || sample) return;
  looked = true;
  if (projectFile(".")) return;
  const root = checkoutRoot(process.cwd());
  const unread = root && projectFile(root);
  if (unread) warn(`${relative(".", unread)} is not read from this folder. Run precedent in ${root} to use it.`);
}

function projectFile(folder: string): string | undefined {
  return [...CONFIG_NAMES, DEFAULT_DB, DEFAULT_OUT].map((name) => join(folder, name)).find((path) => existsSync(path));
}

function checkoutRoot(folder: string): string | undefined {
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : checkoutRoot(dirname(folder));
}
