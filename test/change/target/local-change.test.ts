import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { findCheckout } from "../../../src/change/target/checkout.js";
import { localChange } from "../../../src/change/target/local-change.js";
import { listUncommitted } from "../../../src/change/target/worktree.js";
import { repository } from "../../review/gates/repository.js";
import { folder } from "../../support/run.js";

const open = async (root, request = {}) => localChange(await findCheckout(root), request);
const paths = async (root, request) => (await open(root, request)).files.map(({ path }) => path);

/** main gains `later` after topic has branched off and gained `one` and `two`. */
function diverged() {
  const repo = repository({ start: "start\n" }, { one: "one\n" });
  const add = (name) => [repo.write({ [name]: `${name}\n` }), repo.commit(`Add ${name}`)];
  add("two");
  repo.git("switch", "-q", "main");
  add("later");
  repo.git("switch", "-q", "topic");
  return repo;
}

test("a branch or a range is taken whole, from its merge base, and a commit alone", async () => {
  const { root } = diverged();
  for (const name of [undefined, "topic", "main..topic", "main...topic", "main.."])
    expect(await paths(root, { name }), name).toEqual(["one", "two"]);
  expect(await paths(root, { name: "HEAD" })).toEqual(["two"]);
  expect(await paths(root, { base: "HEAD~1" })).toEqual(["two"]);
  expect(await open(root, { name: "HEAD~2" })).toMatchObject({
    target: { base: null },
    files: [{ path: "start" }],
    title: "Start",
  });
  for (const name of ["nonesuch", "--output=x", "main..nonesuch"])
    await expect(open(root, { name })).rejects.toThrow(/no pull request, range, branch or commit/);
});

test("the base is the remote's default branch, whatever its name, and not the local one", async () => {
  const { root, git } = diverged();
  git("update-ref", "refs/remotes/origin/trunk", "HEAD~1");
  git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/trunk");
  expect(await open(root)).toMatchObject({ target: { label: "origin/trunk...topic" }, files: [{ path: "two" }] });
});

test("a shallow clone is told to fetch more, and a partial clone is read", async () => {
  const { root, git } = diverged();
  git("config", "uploadpack.allowFilter", "true");
  const clone = (...flags) => {
    const copy = join(folder(), "copy");
    git("clone", "-q", ...flags, pathToFileURL(root).href, copy);
    return copy;
  };
  await expect(open(clone("--depth=1"), { name: "HEAD" })).rejects.toThrow(/git fetch --deepen/);
  expect(await paths(clone("--filter=blob:none"), { name: "origin/main~0" })).toEqual(["later"]);
});

test("uncommitted work needs no commit and no default branch", async () => {
  const { git } = repository({}, {});
  const root = folder({ "a.py": "a\n" });
  git("init", "-q", "-b", "odd", root);
  const worktree = async () => paths(root, { uncommitted: await listUncommitted(root) });
  expect(await worktree()).toEqual(["a.py"]);
  git("-C", root, "commit", "-q", "--allow-empty", "-m", "Start");
  expect(await worktree()).toEqual(["a.py"]);
  await expect(open(root)).rejects.toThrow(/--base/);
});

test("snapshots read and search each end, and nothing outside the repository", async () => {
  const many = Object.fromEntries(Array.from({ length: 60 }, (_, index) => [`src/${index}.py`, `é${index}\n`]));
  const { root, write } = repository({ "a*.py": "old\n" }, { "a*.py": "--new\n", "logo.png": "\0", ...many });
  write({ "a*.py": "on disk\n" });
  const { base, head } = (await open(root)).snapshots;
  expect(await Promise.all(Object.keys(many).map(head.read))).toEqual(Object.values(many));
  expect([await base.read("a*.py"), await head.read("./a*.py")]).toEqual(["old\n", "--new\n"]);
  for (const path of ["../a*.py", "/etc/hostname", "src", "logo.png", "", ".git/config"])
    expect(await head.read(path), path).toBeUndefined();
  expect(await head.search("--new", 5)).toEqual([{ path: "a*.py", line: 1, text: "--new" }]);
  expect(await head.search("é", 5)).toHaveLength(5);
  expect(await base.paths()).toEqual(["a*.py"]);
});

test("a search for a word that is everywhere gives its first matches", async () => {
  const { root } = repository({}, { ["a".repeat(200)]: "e\n".repeat(400_000) });
  const matches = await (await open(root)).snapshots.head.search("e", 3);
  expect(matches.map(({ line }) => line)).toEqual([1, 2, 3]);
});

test("a long branch takes its title from its first commit", async () => {
  const { root, git } = repository({}, { one: "one\n" });
  for (let count = 0; count < 50; count++) git("commit", "-q", "--allow-empty", "-m", "Touch up");
  expect(await open(root)).toMatchObject({ title: "Change it", commitMessages: { length: 50 } });
});
