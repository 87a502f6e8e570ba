import { loadConfig } from "../config/load-config.js";
import { resolveCategory } from "../config/resolve-category.js";
import { categoryTest } from "../mining/select-pulls.js";
import type { Store } from "../store/open-store.js";
import { listRepos } from "../store/read-history.js";
import type { Pull } from "../store/records.js";
import { storedHistory } from "../store/stored-history.js";

/** The pulls, merged or not, that are in any of the named categories. */
export function categoryPulls(store: Store, names: string[], repos?: string[], configFile?: string): Pull[] {
  const { categories } = loadConfig(configFile);
  const history = storedHistory(store, repos ?? listRepos(store));
  const tests = names.map((name) => categoryTest(history, resolveCategory(name, categories)));
  return history.pulls.filter((pull) => tests.some((test) => test(pull)));
}
