import { spawn } from "node:child_process";
import { codeOf, InputError } from "../../errors.js";

const MAX_DIFF_BYTES = 64 * 2 ** 20;

/** These say where git is and which repositories it trusts; every other GIT_ variable could alter a result. */
const KEPT_VARIABLES = new RegExp(
  `^GIT_(?:${[
    "EXEC_PATH|CEILING_DIRECTORIES|DISCOVERY_ACROSS_FILESYSTEM|TEST_ASSUME_DIFFERENT_OWNER",
    "CONFIG_(?:GLOBAL|SYSTEM|NOSYSTEM|PARAMETERS|COUNT|KEY_\\d+|VALUE_\\d+)",
  ].join("|")})$`,
);
const SECRETS = /TOKEN|SECRET|PASSWORD|API_KEY/i;

const FIXED_CONFIG = [
  "core.quotePath=false",
  "core.fsmonitor=false",
  "color.ui=false",
  "advice.objectNameWarning=false",
];

export interface GitOptions {
  cwd: string;
  input?: string;
  env?: Record<string, string>;
  /** Stops git once it has printed this many bytes, where the start of the answer will do. */
  enough?: number;
}

export interface GitResult {
  ok: boolean;
  stdout: Buffer;
  stderr: string;
}

/** Runs git without the caller's git variables and tokens, and without its refreshing the index. */
export function runGit(args: string[], { cwd, input = "", env, enough = Infinity }: GitOptions): Promise<GitResult> {
  const inherited = Object.entries(process.env).filter(([name]) =>
    name.startsWith("GIT_") ? KEPT_VARIABLES.test(name) : !SECRETS.test(name),
  );
  const fixed = { GIT_OPTIONAL_LOCKS: "0", GIT_ATTR_NOSYSTEM: "1", GIT_NO_REPLACE_OBJECTS: "1", LC_ALL: "C" };
  const child = spawn("git", [...FIXED_CONFIG.flatMap((setting) => ["-c", setting]), ...args], {
    cwd,
    env: { ...Object.fromEntries(inherited), ...fixed, GIT_TERMINAL_PROMPT: "0", ...env },
  });
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    let stderr = "";
    child.stdout.on("data", (chunk: Buffer) => {
      if (size >= enough) return void child.kill();
      size += chunk.length;
      if (size <= MAX_DIFF_BYTES) return void chunks.push(chunk);
      child.kill();
      reject(new InputError("The change is over the limit of 64 MiB. Review a smaller range, or name another --base."));
    });
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      stderr += text;
    });
    child.on("error", (error) => {
      const missing = new InputError(
        "git is not installed, or not on the PATH. Install it, or give a patch to --diff.",
      );
      reject(codeOf(error) === "ENOENT" ? missing : error);
    });
    child.on("close", (code) => resolve({ ok: code === 0, stdout: Buffer.concat(chunks), stderr }));
    child.stdin.on("error", () => {}).end(input);
  });
}

/** What git prints. Its failure is an `InputError`. */
export async function git(args: string[], options: GitOptions): Promise<string> {
  const { ok, stdout, stderr } = await runGit(args, options);
  if (ok) return stdout.toString("utf8");
  const reason = /^(?:fatal|error): (.*)/m.exec(stderr)?.[1] ?? stderr.trim().split("\n")[0];
  throw new InputError(`git failed: ${reason}. Mend that and run the command again.`);
}

/** The one line that git prints, or undefined when its answer is no. */
export async function askGit(args: string[], options: GitOptions): Promise<string | undefined> {
  const { ok, stdout } = await runGit(args, options);
  return ok ? stdout.toString("utf8").replace(/\r?\n$/, "") : undefined;
}
