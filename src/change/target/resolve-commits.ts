import { existsSync } from "node:fs";
import { InputError } from "../../errors.js";
import type { Target } from "../change.js";
import { askGit, git } from "./git.js";

/** In a fork, `upstream` is the project and `origin` the fork. */
const REMOTES = ["upstream", "origin"];
const DEFAULT_BRANCHES = ["HEAD", "main", "master"];

export function findCommit(root: string, name: string): Promise<string | undefined> {
  return askGit(["rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`], { cwd: root });
}

/** A range, a branch, a commit or, with no name, the current branch. Each is taken from its merge base, as a pull is. */
export async function resolveCommits(
  root: string,
  name: string | undefined,
  base: string | undefined,
): Promise<Target> {
  const [, from, to] = /^(.*?)\.\.\.?(.*)$/.exec(name ?? "") ?? [];
  if (name !== undefined && from !== undefined) {
    if (base !== undefined) throw new InputError("A range names its own base. Leave out --base.");
    return { kind: "range", label: name, ...(await fromMergeBase(root, from || "HEAD", to || "HEAD")) };
  }
  if (name === undefined || base !== undefined || (await isBranch(root, name))) {
    const against = base ?? (await defaultBranch(root));
    if (!against) throw new InputError("There is no default branch to compare with. Name one with --base.");
    const branch = name ?? (await askGit(["symbolic-ref", "--quiet", "--short", "HEAD"], { cwd: root })) ?? "HEAD";
    return { kind: "branch", label: `${against}...${branch}`, ...(await fromMergeBase(root, against, name ?? "HEAD")) };
  }
  const head = await commitOf(root, name);
  return { kind: "commit", label: name, base: await firstParent(root, head), head };
}

async function commitOf(root: string, name: string): Promise<string> {
  const commit = await findCommit(root, name);
  if (commit) return commit;
  if (name === "HEAD") throw new InputError("There is no commit yet. Make one, or review the files with --mode self.");
  const nextStep = existsSync(name) ? "For a patch file, use --diff" : "Check the spelling, or fetch it first";
  throw new InputError(`"${name}" is no pull request, range, branch or commit of this repository. ${nextStep}.`);
}

async function fromMergeBase(root: string, from: string, to: string): Promise<{ base: string; head: string }> {
  const [start, head] = await Promise.all([commitOf(root, from), commitOf(root, to)]);
  const base = await askGit(["merge-base", start, head], { cwd: root });
  if (base) return { base, head };
  throw new InputError(
    `${from} and ${to} have no commit in common here. In a shallow clone, run git fetch --unshallow; otherwise name another base.`,
  );
}

/** Read from the commit itself: a shallow clone passes its oldest commit off as the first. */
async function firstParent(root: string, commit: string): Promise<string | null> {
  const parent = /^tree \w+\nparent (\w+)/.exec(await git(["cat-file", "commit", commit], { cwd: root }))?.[1];
  if (parent === undefined || (await findCommit(root, parent))) return parent ?? null;
  throw new InputError(`This shallow clone lacks the parent of ${commit.slice(0, 7)}. Run git fetch --deepen 1.`);
}

async function isBranch(root: string, name: string): Promise<boolean> {
  if (/^(?:HEAD|@)$/.test(name)) return false;
  const ref = await askGit(["rev-parse", "--verify", "--quiet", "--symbolic-full-name", "--end-of-options", name], {
    cwd: root,
  });
  return /^refs\/(?:heads|remotes)\//.test(ref ?? "");
}

export async function defaultBranch(root: string): Promise<string | undefined> {
  const patterns = DEFAULT_BRANCHES.flatMap((branch) => [`refs/remotes/*/${branch}`, `refs/heads/${branch}`]);
  const listing = await git(["for-each-ref", "--format=%(refname:lstrip=2) %(symref:lstrip=2)", ...patterns], {
    cwd: root,
  });
  const refs = new Map(
    listing
      .split("\n")
      .filter(Boolean)
      .map((row) => row.split(" ") as [string, string]),
  );
  const remotes = [...REMOTES, ...[...refs.keys()].filter((ref) => ref.includes("/")).map((ref) => ref.split("/")[0])];
  const candidates = [
    ...remotes.flatMap((remote) => DEFAULT_BRANCHES.map((branch) => `${remote}/${branch}`)),
    ...DEFAULT_BRANCHES,
  ];
  const found = candidates.find((ref) => refs.has(ref));
  return found && (refs.get(found) || found);
}

/** The address of the remote that pulls are opened against. */
export async function remoteAddress(root: string): Promise<string | undefined> {
  const remotes = (await git(["remote"], { cwd: root })).split("\n").filter(Boolean);
  const remote = REMOTES.find((name) => remotes.includes(name)) ?? remotes[0];
  return remote && askGit(["config", "--get", `remote.${remote}.url`], { cwd: root });
}
