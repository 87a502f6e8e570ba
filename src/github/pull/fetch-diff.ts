import { z } from "zod";
import { getAll, getText, isRefusal } from "../client/ask-rest.js";
import type { GitHub } from "../client/open-github.js";
import { Overloaded } from "../client/reply.js";

export interface PullDiff {
  /** In git's format. */
  diff: string;
  /** The files for which GitHub gave no patch, being binary or huge. `diff` calls them all binary. */
  omitted: { path: string; added: number; deleted: number }[];
  /** False when the pull has more files than the 3,000 that GitHub lists. */
  complete: boolean;
}

const changedFile = z.object({
  filename: z.string(),
  previous_filename: z.string().optional(),
  status: z.string(),
  additions: z.int(),
  deletions: z.int(),
  patch: z.string().nullish(),
});
type ChangedFile = z.infer<typeof changedFile>;

const MAX_FILES = 3000;

/** `path` is the pull's in the REST API. Past 20,000 lines or 300 files, GitHub gives the diff only file by file. */
export async function fetchDiff(github: GitHub, path: string, fileCount: number): Promise<PullDiff> {
  try {
    const diff = await getText(github, path, "application/vnd.github.diff");
    if (diff !== "" || fileCount === 0) return { diff, omitted: [], complete: true };
  } catch (error) {
    if (!isRefusal(error, 406, 422) && !(error instanceof Overloaded)) throw error;
  }
  const files = await getAll(github, `${path}/files`, changedFile);
  const omitted = files
    .filter(isOmitted)
    .map(({ filename, additions, deletions }) => ({ path: filename, added: additions, deleted: deletions }));
  // A huge pull can claim to have no files at all.
  const complete = fileCount > 0 ? files.length >= fileCount : files.length > 0 && files.length < MAX_FILES;
  return { diff: files.map(asGitDiff).join(""), omitted, complete };
}

/** A file that is only renamed has no patch either. */
function isOmitted({ patch, additions, deletions, previous_filename }: ChangedFile): boolean {
  return !patch && (additions + deletions > 0 || !previous_filename);
}

/** The files API gives hunks without their headers. */
function asGitDiff(file: ChangedFile): string {
  const { filename, previous_filename: previous = filename, status, patch } = file;
  const [before, after] = [quote(`a/${previous}`), quote(`b/${filename}`)];
  const verb = status === "copied" ? "copy" : "rename";
  const lines = [`diff --git ${before} ${after}`];
  if (status === "added") lines.push("new file mode 100644");
  if (status === "removed") lines.push("deleted file mode 100644");
  if (previous !== filename) lines.push(`${verb} from ${quote(previous)}`, `${verb} to ${quote(filename)}`);
  const [from, to] = [status === "added" ? "/dev/null" : before, status === "removed" ? "/dev/null" : after];
  if (patch) lines.push(`--- ${from}`, `+++ ${to}`, patch.replace(/\n$/, ""));
  if (isOmitted(file)) lines.push(`Binary files ${from} and ${to} differ`);
  return `${lines.join("\n")}\n`;
}

/** git's quoting, without which a name could end early, or pass for another header. */
function quote(path: string): string {
  if (!/["\\ \p{Cc}]/u.test(path)) return path;
  const octal = (text: string) =>
    [...Buffer.from(text)].map((byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("");
  return `"${path.replace(/["\\]/g, "\\$&").replace(/\p{Cc}/gu, octal)}"`;
}
