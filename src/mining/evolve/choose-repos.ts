import type { Config } from "../../config/config-schema.js";
import type { Store } from "../../store/open-store.js";
import { listRepos } from "../../store/read-history.js";
import { DEFAULT_REPOS } from "../../vocabulary.js";

/** Those named, else the defaults; but somebody who has stored only other repositories means those. */
export function chooseRepos(named: string[] | undefined, config: Config, store: Store | undefined): string[] {
  const stored = store ? listRepos(store) : [];
  const asStored = (repo: string) => stored.find((name) => name.toLowerCase() === repo.toLowerCase());
  const chosen = named ?? config.repos;
  if (chosen?.length) return [...new Set(chosen.map((repo) => asStored(repo) ?? repo))];
  return stored.length === 0 || DEFAULT_REPOS.some(asStored) ? [...DEFAULT_REPOS] : stored;
}
