import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { stripVTControlCharacters } from "node:util";
import type { Gate } from "../../config/review-settings.js";
import { IncompleteError, messageOf } from "../../errors.js";
import { redactSecrets } from "../../text/sanitise/redact-secrets.js";

/** Test runners and compilers end with what went wrong, so the end is kept. */
const KEPT_CHARACTERS = 4000;

/** How long to wait for output after the command has ended: a daemon that it started may hold the pipes for ever. */
const DRAIN_MS = 1000;

const FILES = /"\{files\}"|'\{files\}'|\{files\}/g;
const WINDOWS = process.platform === "win32";

export interface CommandResult {
  /** How it failed, as the end of a sentence. Absent when it passed. */
  failure?: string;
  output: string;
}

export interface CommandContext {
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** Ends the command and all that it started. */
  signal?: AbortSignal;
}

export function takesFiles(gate: Gate): boolean {
  return gate.run.includes("{files}");
}

export async function runCommand(gate: Gate, files: string[], place: CommandContext): Promise<CommandResult> {
  try {
    return await watch(start(gate, files, place), gate.timeoutSeconds, place.signal);
  } catch (error) {
    throw new IncompleteError(`it could not be started (${messageOf(error)}); check its "run" in the config`);
  }
}

/** File names reach the shell as its arguments, never as part of its script. */
function start(gate: Gate, files: string[], { cwd, env }: CommandContext): ChildProcess {
  const options = { cwd, env, detached: !WINDOWS, windowsHide: true };
  if (!takesFiles(gate)) return spawn(gate.run, { ...options, shell: true });
  // Programs read a leading - or + as an option, and a leading @ as a file of options.
  const operands = files.map((file) => (/^[-+@]/.test(file) ? `./${file}` : file));
  return spawn("sh", ["-c", gate.run.replace(FILES, () => '"$@"'), "sh", ...operands], options);
}

function watch(child: ChildProcess, seconds: number, abort?: AbortSignal): Promise<CommandResult> {
  let output = "";
  let timedOut = false;
  const stop = () => killTree(child);
  const timer = setTimeout(() => {
    timedOut = true;
    stop();
  }, seconds * 1000);
  abort?.addEventListener("abort", stop);
  child.stdin?.on("error", () => {}).end();
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding("utf8").on("data", (text: string) => {
      output = (output + text).slice(-2 * KEPT_CHARACTERS);
    });
  }
  child.on("exit", () => {
    clearTimeout(timer);
    stop();
    setTimeout(() => [child.stdout, child.stderr].map((stream) => stream?.destroy()), DRAIN_MS).unref();
  });
  return new Promise<CommandResult>((resolve, reject) => {
    child.on("error", reject).on("close", (code, signal) => {
      const ending = code === null ? `was ended by ${signal}` : `exited with code ${code}`;
      const failure = timedOut ? `did not finish in ${seconds} s` : ending;
      resolve({ failure: code === 0 ? undefined : failure, output: tailOf(output) });
    });
  }).finally(() => {
    clearTimeout(timer);
    abort?.removeEventListener("abort", stop);
  });
}

function killTree({ pid, exitCode }: ChildProcess): void {
  if (pid === undefined) return;
  if (WINDOWS) {
    if (exitCode === null) spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"]);
    return;
  }
  try {
    process.kill(-pid, "SIGKILL");
  } catch {
    // The group has ended already.
  }
}

/** Secrets go before the cut, which could otherwise leave half of one unrecognised. */
function tailOf(output: string): string {
  const text = redactSecrets(stripVTControlCharacters(output)).trimEnd();
  return output.length > KEPT_CHARACTERS ? `[earlier output cut]\n${text.slice(-KEPT_CHARACTERS)}` : text;
}
