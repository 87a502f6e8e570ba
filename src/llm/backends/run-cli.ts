import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import spawn from "cross-spawn";
import { codeOf, IncompleteError, InputError } from "../../errors.js";
import { showReason } from "./read-failure.js";

export interface Cli {
  command: string;
  /** Whether a variable belongs to its own login. It gets no other credential. */
  isOwn(variable: string): boolean;
  /** The variables that the user's config of this CLI names as keys, which it gets whatever they hold. */
  namedKeys?: string[];
  timeoutSeconds: number;
  env: NodeJS.ProcessEnv;
}

export interface CliResult {
  code: number | null;
  stdout: string;
  stderr: string;
}

const CREDENTIAL_NAME = /^(GH|GITHUB)_|TOKEN|SECRET|PASSW|CREDENTIAL|(^|_)(KEY|PAT)($|_)/i;
const GITHUB_TOKEN = /\b(gh[pousr]|github_pat)_\w{20}/;

/** Stands in for a CLI's own system prompt. */
export const ROLE = "You analyse code reviews. Follow the instructions, and answer in the given schema.";

/** Gives `work` a folder for its files. The CLI runs in an empty folder inside it, where it finds no project to obey. */
export async function inScratch<T>(work: (scratch: string) => Promise<T>): Promise<T> {
  const scratch = mkdtempSync(join(tmpdir(), "precedent-"));
  try {
    mkdirSync(join(scratch, "empty"));
    return await work(scratch);
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}

export function runCli(cli: Cli, scratch: string, args: string[], input: string): Promise<CliResult> {
  const cwd = join(scratch, "empty");
  const allowed = Object.entries(cli.env).filter(
    ([name, value = ""]) =>
      cli.namedKeys?.includes(name) || (!GITHUB_TOKEN.test(value) && (cli.isOwn(name) || !CREDENTIAL_NAME.test(name))),
  );
  const child = spawn(cli.command, args, { cwd, env: { ...Object.fromEntries(allowed), PWD: cwd } });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream]?.setEncoding("utf8").on("data", (text: string) => {
      output[stream] += text;
    });
  }
  // A CLI that exits without reading says why through its exit code.
  child.stdin?.on("error", () => {}).end(input);

  let timer: NodeJS.Timeout;
  return new Promise<CliResult>((resolve, reject) => {
    timer = setTimeout(() => {
      child.kill("SIGKILL");
      // Its own children may still hold the pipes.
      for (const stream of child.stdio) stream?.destroy();
      const late = `${cli.command} gave no answer in ${cli.timeoutSeconds} s.`;
      reject(new IncompleteError(`${late} Raise llm.timeoutSeconds and run the command again.`));
    }, cli.timeoutSeconds * 1000);
    child.on("error", (error) => {
      const missing = `There is no ${cli.command} on the PATH. Install it and log in, or choose another --llm.`;
      reject(codeOf(error) === "ENOENT" ? new InputError(missing) : error);
    });
    child.on("close", (code) => resolve({ code, ...output }));
  }).finally(() => clearTimeout(timer));
}

/** Where a CLI marks no reason, it is the last line that is not a stack's. What precedes it can be the whole prompt. */
export function lastLine(output: string): string {
  return output.split("\n").findLast((line) => !/^\s*$|^\s+at |^Node\.js v|^}$/.test(line)) ?? "";
}

export function cliFailure({ command }: Cli, reason: string): IncompleteError {
  return new IncompleteError(
    `${command} failed: ${showReason(reason) || "it gave no reason"}. ` +
      "Check that it is up to date and logged in, then run the command again.",
  );
}
