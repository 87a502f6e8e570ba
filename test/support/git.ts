import { spawnSync } from "node:child_process";

/** Makes `cwd` a repository that no setting of the machine's affects. The function runs git there, and may fail. */
export function gitIn(cwd) {
  const env = { PATH: process.env.PATH, HOME: cwd, GIT_CONFIG_NOSYSTEM: "1" };
  const git = (...args) =>
    spawnSync("git", ["-c", "user.name=Tester", "-c", "user.email=tester@example.invalid", ...args], {
      cwd,
      env,
      encoding: "utf8",
    });
  git("init", "-q", "-b", "main");
  const commit = () => git("add", "-A") && git("commit", "-qm", "Work");
  return { git, commit };
}
