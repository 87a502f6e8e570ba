import { InputError } from "../errors.js";
import type { Store } from "../store/open-store.js";
import { listRepos } from "../store/read-history.js";

/** The stored repositories that `OWNER/NAME`, or a name alone, can mean. A typing mistake is not an empty result. */
export function knownRepos(store: Store, typed: string): string[] {
  const stored = listRepos(store);
  const meant = stored.filter((repo) => `/${repo.toLowerCase()}`.endsWith(`/${typed.toLowerCase()}`));
  if (meant.length > 0) return meant;
  const held = stored.slice(0, 5).join(", ") + (stored.length > 5 ? ", …" : "");
  throw new InputError(`The database holds nothing of ${typed}${held && `, only ${held}`}. Sync or import it first.`);
}
