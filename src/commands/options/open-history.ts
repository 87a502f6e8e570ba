import { existsSync } from "node:fs";
import { DEFAULT_DB, findConfig } from "../../config/find-config.js";
import { InputError } from "../../errors.js";
import { type Access, openStore, type Store } from "../../store/open-store.js";
import { listRepos } from "../../store/read-history.js";
import { warn } from "../../terminal/output.js";
import { showPath } from "../../terminal/show-path.js";
import type { GlobalOptions } from "./common.js";
import { warnInSubfolder } from "./warn-in-subfolder.js";

/** The config's parser is loaded only when there is a config to read: it would double a search's start-up. */
export async function databaseFile(options: GlobalOptions): Promise<string> {
  warnInSubfolder(options);
  const configFile = findConfig(options.config);
  if (options.db !== undefined || configFile === undefined) return options.db ?? DEFAULT_DB;
  const { loadConfig } = await import("../../config/load-config.js");
  return loadConfig(configFile).db;
}

/** For a command that has no `--sample`, which the store's own message would advise. */
export async function requireDatabase(options: GlobalOptions): Promise<void> {
  const file = await databaseFile(options);
  if (file.trim() === "" || existsSync(file)) return;
  throw new InputError(`There is no database at ${showPath(file)}. Make one with precedent sync or precedent import.`);
}

/** The user's database or, with `--sample`, the sample in memory. The two never mix. */
export async function openHistory(options: GlobalOptions & { sample?: boolean }, access: Access): Promise<Store> {
  if (options.sample) return (await import("../../import/open-sample.js")).openSample();
  const file = await databaseFile(options);
  const store = openStore(file, access);
  // A first fetch that fails leaves one like this, in which every search would merely find nothing.
  if (access === "read" && listRepos(store).length === 0) {
    warn(`${showPath(file)} holds no history yet. Fill it with precedent sync or precedent import.`);
  }
  return store;
}
