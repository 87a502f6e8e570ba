import { loadConfig } from "../config/load-config.js";
import { categoryMatcher } from "../config/match-category.js";
import { resolveCategory } from "../config/resolve-category.js";
import type { Store } from "../store/open-store.js";
import { listPulls, listRepos } from "../store/read-history.js";
import type { Pull } from "../store/records.js";

/** The pulls, merged or not, that are in any of the named categories. */
export function categoryPulls(store: Store, names: string[], repos?: string[], configFile?: string): Pull[] {
  const { categories } = loadConfig(configFile);
  const matchers = names.map((name) => categoryMatcher(resolveCategory(name, categories).routing));
  const pulls = (repos ?? listRepos(store)).flatMap((repo) => listPulls(store, repo));
  return pulls.filter((pull) => matchers.some((matches) => matches(pull)));
}
