import { readFile, realpath, stat } from "node:fs/promises";
import { join, posix } from "node:path";
import { once } from "../../once.js";
import type { Snapshot } from "../change.js";
import { MAX_FILE_BYTES } from "../diff/mark-skipped.js";
import { type GitOptions, git, runGit } from "./git.js";

/** As many as stay under the limit on git's output, and on the length of a command. */
const FILES_A_BATCH = 50;

/** A model may search for a word that is on a million lines. This holds the first matches, even in minified files. */
const MAX_GREP_BYTES = 8 * 2 ** 20;

export const EMPTY_SNAPSHOT: Snapshot = { read: async () => undefined, search: async () => [] };

export function commitSnapshot(root: string, commit: string): Snapshot {
  return {
    read: blobReader(root, (paths) =>
      git(["--literal-pathspecs", "ls-tree", "-z", "-l", commit, "--", ...paths], { cwd: root }),
    ),
    search: (text, limit) => grep({ cwd: root }, text, limit, commit),
    paths: lister(root, ["ls-tree", "-z", "-r", "--name-only", commit]),
  };
}

/** The files as they are staged. `listing` is what `ls-tree -z -r -l` prints of the index's tree, and `env` names the index. */
export function indexSnapshot(root: string, listing: string, env: Record<string, string>): Snapshot {
  const entries = new Map(
    listing
      .split("\0")
      .filter(Boolean)
      .map((entry) => [entry.slice(entry.indexOf("\t") + 1), entry]),
  );
  return {
    read: blobReader(root, async (paths) => paths.map((path) => entries.get(path)).join("\0")),
    search: (text, limit) => grep({ cwd: root, env }, text, limit, "--cached"),
    paths: async () => [...entries.keys()],
  };
}

/** Reads that are asked for together are answered by the same git processes. `list` gives their entries of a tree. */
function blobReader(root: string, list: (paths: string[]) => Promise<string>): Snapshot["read"] {
  let batch: { paths: string[]; texts: Promise<Map<string, string | undefined>> } | undefined;
  let previous: Promise<unknown> = Promise.resolve();
  return async (asked) => {
    const path = withinRoot(asked);
    if (path === undefined) return undefined;
    if (!batch || batch.paths.length === FILES_A_BATCH) {
      const paths: string[] = [];
      const texts = previous.then(async () => {
        if (batch?.paths === paths) batch = undefined;
        return readBlobs(root, await list(paths));
      });
      batch = { paths, texts };
      previous = texts.catch(() => {});
    }
    batch.paths.push(path);
    return (await batch.texts).get(path);
  };
}

/** The files on disk, but none that git ignores and none behind a link: a model may choose the path. */
export function worktreeSnapshot(root: string): Snapshot {
  const paths = lister(root, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  return {
    async read(asked) {
      const path = withinRoot(asked);
      if (path === undefined || !(await paths()).includes(path)) return undefined;
      const file = join(await realpath(root), path);
      const status = await stat(file).catch(() => undefined);
      if (!status?.isFile() || status.size > MAX_FILE_BYTES || (await realpath(file)) !== file) return undefined;
      return asText(await readFile(file));
    },
    search: (text, limit) => grep({ cwd: root }, text, limit, "--untracked"),
    paths,
  };
}

/** Runs the listing once, when it is first needed. */
function lister(root: string, args: string[]): () => Promise<string[]> {
  return once(async () => (await git(args, { cwd: root })).split("\0").filter(Boolean));
}

function withinRoot(path: string): string | undefined {
  const normal = posix.normalize(path);
  return /^\/|^\.\.?(?:\/|$)|\/$|\0/.test(normal) || normal.length > 500 ? undefined : normal;
}

function asText(bytes: Buffer): string | undefined {
  return bytes.includes(0) ? undefined : bytes.toString("utf8").replace(/^\ufeff/, "");
}

async function readBlobs(root: string, listing: string): Promise<Map<string, string | undefined>> {
  const blobs = [...listing.matchAll(/(?<=^|\0)100\d{3} blob (\w+) +(\d+)\t([^\0]+)/g)]
    .map(([, id = "", size, path = ""]) => ({ id, size: Number(size), path }))
    .filter(({ size }) => size <= MAX_FILE_BYTES);
  if (blobs.length === 0) return new Map();
  const { stdout } = await runGit(["cat-file", "--batch"], {
    cwd: root,
    input: blobs.map(({ id }) => `${id}\n`).join(""),
  });
  let end = -1;
  return new Map(
    blobs.map(({ path, size }) => {
      const start = stdout.indexOf("\n", end + 1) + 1;
      end = start + size;
      return [path, asText(stdout.subarray(start, end))];
    }),
  );
}

/** `where` is a commit, or the flag for the index or the disk. */
async function grep(options: GitOptions, text: string, limit: number, where: string) {
  if (text.trim() === "" || /[\0\n]/.test(text)) return [];
  const flags = ["-z", "-n", "-I", "-F", "--no-color", "--no-column", "--no-recurse-submodules", "--no-textconv"];
  const { stdout } = await runGit(["grep", ...flags, "-e", text, where, "--"], {
    ...options,
    enough: MAX_GREP_BYTES,
  });
  return stdout
    .toString("utf8")
    .split("\n", limit)
    .map((row) => row.split("\0"))
    .filter((fields) => fields.length === 3)
    .map(([name = "", line, found = ""]) => ({
      path: where.startsWith("--") ? name : name.slice(where.length + 1),
      line: Number(line),
      text: found.trimEnd(),
    }));
}
