import type { Change, ChangedFile, Snapshot } from "../change/change.js";
import { parseDiff } from "../change/diff/parse-diff.js";
import { findCommit } from "../change/target/resolve-commits.js";
import { commitSnapshot } from "../change/target/snapshots.js";
import type { Pass } from "../review/pass.js";
import type { PullChange } from "./fetch-pull-change.js";

/** Files are read from the checkout at `root` where it holds the pull's commits, and from GitHub otherwise. */
export async function pullChange(pull: PullChange, root?: string): Promise<Change> {
  const { repo, number, url, base, head, title, body, labels, issues, comments } = pull;
  const label = `${repo}#${number}`;
  const [localBase, localHead] = await Promise.all([base, head].map((commit) => root && findCommit(root, commit)));
  const at = (commit: string, local: string | undefined): Snapshot =>
    root && local ? commitSnapshot(root, commit) : { read: (path) => pull.readFile(path, commit) };
  return {
    target: { kind: "pull", label, base, head, repo, pull: number, url },
    files: filesOf(pull, label),
    title,
    description: body,
    labels,
    linkedIssue: issues[0],
    comments,
    snapshots: { base: at(base, localBase), head: at(head, localHead) },
    checkout: localHead ? root : undefined,
  };
}

/** GitHub counts no lines in a binary; a file with lines and no patch is too large for it. */
function filesOf({ diff, omitted }: PullChange, label: string): ChangedFile[] {
  const unread = new Map(omitted.map((file) => [file.path, file]));
  return parseDiff(diff, label).map((file) => {
    const { added, deleted } = unread.get(file.path) ?? {};
    if (added === undefined || deleted === undefined) return file;
    return added + deleted > 0
      ? { ...file, added, deleted, skipped: "oversized" }
      : { ...file, added: null, deleted: null, skipped: "binary" };
  });
}

/** The pass that stands for the files of a pull that GitHub does not list. */
export const UNLISTED_FILES: Pass = {
  name: "the rest of the pull",
  run: () => ({
    incomplete: true,
    skipped: [
      { name: "the rest of the pull", detail: "GitHub lists 3,000 files at most; check it out and review the branch" },
    ],
  }),
};
