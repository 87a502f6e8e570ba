import { existsSync } from "node:fs";
import { copyFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { InputError } from "../../errors.js";
import type { Change } from "../change.js";
import { parseDiff } from "../diff/parse-diff.js";
import { type Checkout, diffTrees, scratchGit, withScratch } from "./checkout.js";
import { git } from "./git.js";
import { findCommit } from "./resolve-commits.js";
import { commitSnapshot, EMPTY_SNAPSHOT, indexSnapshot } from "./snapshots.js";

const LABEL = "the staged changes";

/** What the next commit would change, with every file as the index has it. */
export async function stagedChange(checkout: Checkout): Promise<Change> {
  const { root } = checkout;
  const head = (await findCommit(root, "HEAD")) ?? null;
  const index = await findIndex(root);

  return withScratch(checkout, async (scratch) => {
    const run = scratchGit(checkout, scratch);
    if (existsSync(index)) await copyFile(index, join(scratch.folder, "index"));
    if (await run(["ls-files", "--unmerged"])) {
      throw new InputError("The index has unresolved conflicts. Resolve them, and stage the result.");
    }
    const tree = (await run(["write-tree", "--missing-ok"])).trim();
    const listing = await run(["ls-tree", "-z", "-r", "-l", tree]);
    return {
      target: { kind: "staged", label: LABEL, base: head, head },
      files: parseDiff(await diffTrees(checkout, scratch, head, tree), LABEL),
      snapshots: {
        base: head ? commitSnapshot(root, head) : EMPTY_SNAPSHOT,
        head: indexSnapshot(root, listing, { GIT_INDEX_FILE: index }),
      },
      checkout: root,
    };
  });
}

/** `git commit -a` and `git commit FILE` give their hooks an index of their own. */
export async function findIndex(root: string): Promise<string> {
  const named = process.env.GIT_INDEX_FILE || (await git(["rev-parse", "--git-path", "index"], { cwd: root }));
  return resolve(root, named.replace(/\r?\n$/, ""));
}
