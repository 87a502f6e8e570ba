import { existsSync } from "node:fs";
import { openGitHub } from "../../github/client/open-github.js";
import { openStore, type Store } from "../../store/open-store.js";
import { databaseFile, openHistory } from "../options/open-history.js";
import type { MiningOptions } from "./mining-options.js";

/** Makes a database only where a login can fill it: an empty one would silence other commands' advice on getting one. */
export async function openForMining(options: MiningOptions & { sample?: boolean }): Promise<Store> {
  if (options.offline || options.sample) return openHistory(options, "write");
  const file = await databaseFile(options);
  if (existsSync(file)) return openStore(file, "create");
  const { loggedIn } = await openGitHub(options);
  return openStore(loggedIn ? file : ":memory:", "create");
}
