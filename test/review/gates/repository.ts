import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { folder } from "../../support/run.js";

/** A repository with `base` on main and `change` committed on a branch. A null content deletes a file. */
export function repository(base, change) {
  const root = folder(base);
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"];
  const env = { PATH: process.env.PATH, HOME: root };
  const git = (...args) => execFileSync("git", [...identity, ...args], { cwd: root, env, encoding: "utf8" });
  const write = (files) => {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      if (content === null) rmSync(join(root, path));
      else writeFileSync(join(root, path), content);
    }
  };
  const commit = (message) => [git("add", "-A"), git("commit", "-q", "--allow-empty", "-m", message)];
  git("init", "-q", "-b", "main");
  commit("Start");
  git("switch", "-q", "-c", "topic");
  write(change);
  commit("Change it");
  return { root, git, write, commit };
}
