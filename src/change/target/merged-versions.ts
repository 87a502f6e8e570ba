import { basename, dirname } from "node:path";
import type { ConflictSides } from "../../files/split-conflict.js";
import { askGit } from "./git.js";

/** The versions in the index of a file that is not merged yet. Two branches that each add a file have no base. */
export async function mergedVersions(file: string): Promise<ConflictSides | undefined> {
  const stage = (number: number) =>
    askGit(["cat-file", "blob", `:${number}:./${basename(file)}`], { cwd: dirname(file) }).catch(() => undefined);
  const [base = "", ours, theirs] = await Promise.all([stage(1), stage(2), stage(3)]);
  return ours === undefined || theirs === undefined ? undefined : { base, ours, theirs };
}
