import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { InputError } from "../errors.js";

export const STDIN = "-";

export interface DumpFile {
  path: string;
  /** The user named it. A file met in a folder may be something else, such as a README. */
  named: boolean;
  piped?: boolean;
}

/** `._` files are what macOS adds to an archive. */
const NEVER_DUMPS = /^(\.git|node_modules|\._.*)$/;

/** github-backup keeps a project's own files beside its history: clones of the code and the wiki, and attachments. */
function holdsProjectFiles(folder: string, name: string): boolean {
  if (name === "attachments") return /^(pulls|issues|discussions)$/.test(basename(folder));
  return /^(repository|wiki)$/.test(name) && [".git", "HEAD"].some((mark) => existsSync(join(folder, name, mark)));
}

/** The files to read, each once, in a fixed order. */
export function findDumps(paths: string[]): DumpFile[] {
  const seen = new Set<string>();
  const visit = (path: string, named: boolean): DumpFile[] => {
    if (path === STDIN) return [{ path, named, piped: true }];
    const entry = statSync(path, { throwIfNoEntry: false });
    if (!entry && named) throw new InputError(`There is no file or folder at ${path}. Check the path.`);
    // A pipe is read when named, as in `import <(gh api …)`; one in a folder might never end.
    if (!entry?.isFile() && !entry?.isDirectory()) return named ? [{ path, named, piped: true }] : [];
    const real = realpathSync(path);
    if (seen.has(real)) return [];
    seen.add(real);
    if (entry.isFile()) return [{ path, named }];
    const names = readdirSync(path).filter((name) => !NEVER_DUMPS.test(name) && !holdsProjectFiles(path, name));
    return names.sort().flatMap((name) => visit(join(path, name), false));
  };
  return paths.flatMap((path) => visit(path, true));
}
