import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const CLI = join(ROOT, "dist", "cli.js");

/** A temporary folder made from a map of files, removed when the test ends. Its name has a space on purpose. */
export function folder(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "precedent test-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

/** Starts the built command with no login and with GitHub at a closed loopback port, unless `env` says otherwise. */
export function start(args, { cwd, env = {}, input = "" }) {
  const child = spawn(process.execPath, [CLI, ...args], {
    cwd,
    env: { PATH: process.env.PATH, HOME: cwd, GITHUB_API_URL: "http://127.0.0.1:9", ...env },
  });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  child.stdin.on("error", () => {}).end(input);
  const done = new Promise((resolve) => {
    child.on("close", (code, signal) => resolve({ code, signal, ...output, json: () => JSON.parse(output.stdout) }));
  });
  return { child, done };
}

/** Runs the built command to its end: `{ code, stdout, stderr, json() }`. */
export function precedent(args, options) {
  return start(args, options).done;
}
