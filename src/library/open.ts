import { findDumps } from "../import/find-dumps.js";
import { type ImportReport, importDumps } from "../import/import-dumps.js";
import { openStore as open, type Store } from "../store/open-store.js";

export { openSample } from "../import/open-sample.js";
export type { Store };

/** Opens a database, and makes it if there is none. `readonly` needs one that exists. */
export function openStore(file: string, { readonly = false }: { readonly?: boolean } = {}): Store {
  return open(file, readonly ? "read" : "create");
}

/** Reads files or folders of GitHub's REST JSON. Bad records are listed in the report, and the others kept. */
export async function importHistory(store: Store, paths: string[]): Promise<ImportReport> {
  return importDumps(store, findDumps(paths));
}
