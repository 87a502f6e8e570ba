import type { Change, Target } from "../change.js";
import { parseDiff } from "../diff/parse-diff.js";
import { type Checkout, diffTrees, withScratch } from "./checkout.js";
import { git } from "./git.js";
import { defaultBranch, findCommit, resolveCommits } from "./resolve-commits.js";
import { commitSnapshot, EMPTY_SNAPSHOT, worktreeSnapshot } from "./snapshots.js";
import { type Uncommitted, writeWorktree } from "./worktree.js";

const MAX_COMMITS = 50;

export interface LocalRequest {
  /** A range, branch or commit; by default the current branch. */
  name?: string;
  base?: string;
  /** Given, it becomes part of a change that ends at HEAD. */
  uncommitted?: Uncommitted[];
}

export async function localChange(checkout: Checkout, { name, base, uncommitted }: LocalRequest): Promise<Change> {
  const { root } = checkout;
  const current = uncommitted && ((await findCommit(root, "HEAD")) ?? null);
  const target = await resolveTarget(root, name, base, current);
  const worktree = uncommitted && target.head === current ? uncommitted : undefined;

  const reading = withScratch(checkout, async (scratch) => {
    const { tree, tooLarge } = worktree
      ? await writeWorktree(checkout, scratch, target.head, worktree)
      : { tree: target.head ?? "HEAD", tooLarge: [] };
    return [...parseDiff(await diffTrees(checkout, scratch, target.base, tree), target.label), ...tooLarge];
  });
  const [files, commitMessages] = await Promise.all([reading, messagesOf(root, target)]);
  const at = (commit: string | null) => (commit ? commitSnapshot(root, commit) : EMPTY_SNAPSHOT);
  return {
    target: worktree ? { ...target, kind: "worktree", label: `${target.label} and the working tree` } : target,
    files,
    title: commitMessages[0]?.split("\n")[0],
    commitMessages,
    snapshots: { base: at(target.base), head: worktree ? worktreeSnapshot(root) : at(target.head) },
    checkout: root,
  };
}

/** `current` is HEAD where uncommitted work counts, and null before the first commit. Such work needs no base branch. */
async function resolveTarget(
  root: string,
  name: string | undefined,
  base: string | undefined,
  current: string | null | undefined,
): Promise<Target> {
  const alone = current !== undefined && (name ?? base) === undefined && !(current && (await defaultBranch(root)));
  return alone ? { kind: "worktree", label: "HEAD", base: current, head: current } : resolveCommits(root, name, base);
}

/** Oldest first: a branch's first commit usually says what it is for. */
async function messagesOf(root: string, { base, head }: Target): Promise<string[]> {
  if (!head) return [];
  // Not --max-count, which keeps the newest.
  const flags = ["--first-parent", "--reverse", "--encoding=UTF-8", "--format=%x00%B%x00"];
  const log = await git(["rev-list", ...flags, base ? `${base}..${head}` : head, "--"], { cwd: root });
  return log
    .split("\0")
    .filter((_text, index) => index % 2 === 1)
    .slice(0, MAX_COMMITS)
    .map((message) => message.trim());
}
