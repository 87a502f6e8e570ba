import { z } from "zod";
import { getAll, getText, isRefusal } from "../client/ask-rest.js";
import type { GitHub } from "../client/open-github.js";
import { Overloaded } from "../client/reply.js";

export interface PullDiff {
  /** In git's format. */
  diff: string;
  /** The files for which GitHub gave no patch, being binary or huge. They stand in `diff` as headers alone. */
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
    .filter((file) => !file.patch && (file.additions + file.deletions > 0 || !file.previous_filename))
    .map(({ filename, additions, deletions }) => ({ path: filename, added: additions, deleted: deletions }));
  // A huge pull can claim to have no files at all.
  const complete = fileCount > 0 ? files.length >= fileCount : files.length > 0 && files.length < MAX_FILES;
  return { diff: files.map(asGitDiff).join(""), omitted, complete };
}

/** The files API gives hunks without their headers. */
function asGitDiff({ filename, previous_filename: previous = filename, status, patch }: ChangedFile): string {
  const [before, after] = [quote(`a/${previous}`), quote(`b/${filename}`)];
  const verb = status === "copied" ? "copy" : "rename";
  const lines = [`diff --git ${before} ${after}`];
  if (status === "added") lines.push("new file mode 100644");
  if (status === "removed") lines.push("deleted file mode 100644");
  if (previous !== filename) lines.push(`${verb} from ${quote(previous)}`, `${verb} to ${quote(filename)}`);
  if (patch) {
    lines.push(`--- ${status === "added" ? "/dev/null" : before}`, `+++ ${status === "removed" ? "/dev/null" : after}`);
    lines.push(patch.replace(/\n$/, ""));
  }
  return `${lines.join("\n")}\n`;
}

/** git's quoting, without which a name could end early, or pass for another header. */
function quote(path: string): string {
  if (!/["\\ \p{Cc}]/u.test(path)) return path;
  const octal = (text: string) =>
    [...Buffer.from(text)].map((byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("");
  return `"${path.replace(/["\\]/g, "\\$&").replace(/\p{Cc}/gu, octal)}"`;
}
