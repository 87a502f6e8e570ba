import { cpSync, existsSync, lstatSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, posix, resolve } from "node:path";
import type { Change } from "../../change/change.js";
import { git, runGit } from "../../change/target/git.js";
import { findIndex } from "../../change/target/staged-change.js";
import { listUncommitted } from "../../change/target/worktree.js";
import { IncompleteError } from "../../errors.js";

/** Fills an empty folder with the change's head. It borrows the checkout's objects and writes nothing there. */
export async function copyCheckout(change: Change, checkout: string, copy: string, shared: string[]): Promise<void> {
  const ask = async (...args: string[]) => (await git(["rev-parse", ...args], { cwd: checkout })).replace(/\n$/, "");
  const gitPath = async (name: string) => resolve(checkout, await ask("--git-path", name));

  // A clone would have a remote through which a gate could push, and would miss a fetched pull in a shallow checkout.
  await git(["init", "--quiet", "--template=", `--object-format=${await ask("--show-object-format")}`], { cwd: copy });
  writeFileSync(join(copy, ".git/objects/info/alternates"), `${await gitPath("objects")}\n`);
  const shallow = await gitPath("shallow");
  if (existsSync(shallow)) cpSync(shallow, join(copy, ".git/shallow"));

  const { head, kind } = change.target;
  if (head) {
    const noHooks = `core.hooksPath=${join(copy, ".git/hooks")}`;
    const { ok, stderr } = await runGit(["-c", noHooks, "checkout", "--quiet", "--detach", head], { cwd: copy });
    // git exits with 0 when it cannot read a file's object, as in a partial clone.
    if (!ok || /^error:/m.test(stderr)) {
      throw new IncompleteError(`The commit could not be copied (${stderr.split("\n")[0]}). Check it out once first.`);
    }
  }
  if (kind === "worktree") await overlayUncommitted(checkout, copy);
  if (kind === "staged") await overlayStaged(change, checkout, copy);
  for (const folder of shared) share(checkout, copy, posix.normalize(folder).replace(/\/$/, ""));
}

async function overlayUncommitted(checkout: string, copy: string): Promise<void> {
  const entries = await listUncommitted(checkout);
  // Everything goes before anything comes, because a file may have taken the place of a folder.
  for (const { path } of entries) {
    if (isInside(copy, path)) rmSync(join(copy, path), { recursive: true, force: true });
  }
  for (const { path, stats } of entries) {
    if (!(stats?.isFile() || stats?.isSymbolicLink()) || !isInside(checkout, path) || !isInside(copy, path)) continue;
    cpSync(join(checkout, path), join(copy, path), { verbatimSymlinks: true });
  }
}

async function overlayStaged({ files }: Change, checkout: string, copy: string): Promise<void> {
  for (const { oldPath } of files) {
    if (isInside(copy, oldPath)) rmSync(join(copy, oldPath), { recursive: true, force: true });
  }
  const input = files.flatMap(({ path, status }) => (status === "deleted" ? [] : `${path}\0`)).join("");
  const env = { GIT_INDEX_FILE: await findIndex(checkout) };
  await git(["checkout-index", "--force", `--prefix=${copy}/`, "-z", "--stdin"], { cwd: checkout, env, input });
}

function share(checkout: string, copy: string, folder: string): void {
  const [source, link] = [join(checkout, folder), join(copy, folder)];
  if (!existsSync(source) || !isInside(copy, folder) || lstatSync(link, { throwIfNoEntry: false })) return;
  mkdirSync(dirname(link), { recursive: true });
  symlinkSync(source, link, "junction");
}

/** False when the way to `path` leads up, or through a link or a file that the change may have put there. */
function isInside(root: string, path: string): boolean {
  let folder = root;
  for (const name of path.split("/").slice(0, -1)) {
    folder = join(folder, name);
    if (name === ".." || lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) return false;
  }
  return true;
}
