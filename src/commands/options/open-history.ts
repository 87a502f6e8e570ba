import { DEFAULT_DB, findConfig } from "../../config/find-config.js";
import { type Access, openStore, type Store } from "../../store/open-store.js";
import type { GlobalOptions } from "./common.js";

/** The config's parser is loaded only when there is a config to read: it would double a search's start-up. */
export async function databaseFile(options: GlobalOptions): Promise<string> {
  const configFile = findConfig(options.config);
  if (options.db !== undefined || configFile === undefined) return options.db ?? DEFAULT_DB;
  const { loadConfig } = await import("../../config/load-config.js");
  return loadConfig(configFile).db;
}

/** The user's database or, with `--sample`, the sample in memory. The two never mix. */
export async function openHistory(options: GlobalOptions & { sample?: boolean }, access: Access): Promise<Store> {
  if (!options.sample) return openStore(await databaseFile(options), access);
  const { openSample } = await import("../../import/open-sample.js");
  return openSample();
}
