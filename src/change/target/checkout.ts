import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { InputError } from "../../errors.js";
import { type GitOptions, git, runGit } from "./git.js";

export interface Checkout {
  root: string;
  objects: string;
  objectFormat: string;
}

export function findCheckout(cwd: string): Promise<Checkout | undefined> {
  return locateGitFiles(cwd, "--show-toplevel");
}

/** For what can do without a checkout: it is undefined too where git is missing or refuses. */
export async function findRootIfAny(cwd: string): Promise<string | undefined> {
  return (await findCheckout(cwd).catch(() => undefined))?.root;
}

/** For reading commits alone, so it may be bare. */
export function findClone(cwd: string): Promise<Checkout | undefined> {
  return locateGitFiles(cwd, "--absolute-git-dir");
}

async function locateGitFiles(cwd: string, rootFlag: string): Promise<Checkout | undefined> {
  const args = ["rev-parse", rootFlag, "--git-path", "objects", "--show-object-format"];
  const { ok, stdout, stderr } = await runGit(args, { cwd });
  const remedy = /git config --global --add safe\.directory .*/.exec(stderr)?.[0];
  if (remedy)
    throw new InputError(`git does not trust this repository, which another user owns. If you do, run: ${remedy}`);
  const [root, objects, objectFormat] = ok ? stdout.toString("utf8").split(/\r?\n/) : [];
  return root && objects && objectFormat
    ? { root: resolve(root), objects: resolve(cwd, objects), objectFormat }
    : undefined;
}

/** An empty repository that borrows the checkout's objects, so that no config or attribute reaches git in it. */
export interface Scratch {
  folder: string;
  isolated: GitOptions;
}

export async function withScratch<T>(checkout: Checkout, use: (scratch: Scratch) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), "precedent-"));
  try {
    await Promise.all(["refs", "objects/info"].map((path) => mkdir(join(folder, path), { recursive: true })));
    const format = checkout.objectFormat === "sha1" ? "" : `[extensions]\nobjectFormat = ${checkout.objectFormat}\n`;
    const files = {
      HEAD: "ref: refs/heads/none\n",
      config: `[core]\nrepositoryFormatVersion = 1\nbare = true\n${format}`,
      "objects/info/alternates": `${checkout.objects}\n`,
    };
    await Promise.all(Object.entries(files).map(([path, text]) => writeFile(join(folder, path), text)));
    const env = {
      GIT_DIR: folder,
      HOME: folder,
      XDG_CONFIG_HOME: folder,
      GIT_CONFIG_GLOBAL: "",
      GIT_CONFIG_NOSYSTEM: "1",
      GIT_CONFIG_COUNT: "0",
      GIT_CONFIG_PARAMETERS: "",
    };
    return await use({ folder, isolated: { cwd: folder, env } });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Runs git in the checkout, but with the scratch repository's index and objects, so that the checkout gains nothing. */
export function scratchGit(
  { root }: Checkout,
  { folder }: Scratch,
): (args: string[], input?: string) => Promise<string> {
  const env = { GIT_INDEX_FILE: join(folder, "index"), GIT_OBJECT_DIRECTORY: join(folder, "objects") };
  const quiet = [
    `core.hooksPath=${folder}`,
    "core.splitIndex=false",
    "core.safecrlf=false",
    "core.sparseCheckout=false",
  ].flatMap((setting) => ["-c", setting]);
  return (args, input) => git([...quiet, ...args], { cwd: root, env, input });
}

/** The patch from one commit or tree to another. With no `base`, from nothing. */
export async function diffTrees(
  checkout: Checkout,
  { isolated }: Scratch,
  base: string | null,
  head: string,
): Promise<string> {
  const from = base ?? (await git(["hash-object", "-t", "tree", "--stdin"], isolated)).trim();
  const args = ["diff-tree", "-p", "-M", from, head];
  const { ok, stdout } = await runGit(args, isolated);
  if (ok) return stdout.toString("utf8");
  // A partial clone has yet to fetch some of the files, which only git in the checkout can do.
  await git(["diff-tree", "--shortstat", "-M", from, head], { cwd: checkout.root });
  return git(args, isolated);
}
