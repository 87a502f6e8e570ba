import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { InputError } from "../../errors.js";
import { readText } from "../../files/read-text.js";
import type { Backend, ModelCall } from "../backend.js";
import { digest } from "../digest.js";
import { AnswersPending } from "../failures.js";

/** Writes each call as a task file, and takes the file that somebody writes beside it as the reply. */
export function handoffBackend(folder: string, onNote: (text: string) => void): Backend {
  refuseCommitted(folder);

  function filesOf(call: ModelCall) {
    const stem = resolve(folder, `${call.name}-${digest(call).slice(0, 12)}`);
    return { task: `${stem}.task.md`, answer: `${stem}.answer.json` };
  }

  function handOff(call: ModelCall, problem?: string): never {
    const { task, answer } = filesOf(call);
    mkdirSync(folder, { recursive: true });
    // Tasks quote the history, and a review of the working tree must not see them as part of the change.
    if (!existsSync(join(folder, ".gitignore"))) writeFileSync(join(folder, ".gitignore"), IGNORED);
    writeFileSync(task, taskText(call, answer, problem));
    onNote(`task: ${task}`);
    if (problem) onNote(`  Mend ${answer}: ${problem}.`);
    throw new AnswersPending([task]);
  }

  return {
    name: "handoff",
    // Every task costs its reader a turn, so tasks are as large as a coding agent's context allows.
    limits: { contextTokens: 160_000, answerTokens: 32_000, concurrency: 1 },
    async send(call) {
      const { answer } = filesOf(call);
      return existsSync(answer) ? { text: readText(answer) } : handOff(call);
    },
    sendBack: handOff,
  };
}

const IGNORED = ".gitignore\n*.task.md\n*.answer.json\n";

/** A change under review could otherwise bring its own verdicts. */
function refuseCommitted(folder: string): void {
  if (!existsSync(folder)) return;
  const { stdout } = spawnSync("git", ["ls-files", "--", "*.answer.json"], { cwd: folder, encoding: "utf8" });
  if (stdout) {
    throw new InputError(`${folder} holds answers that are tracked by git. Choose another folder with --handoff-dir.`);
  }
}

function taskText(call: ModelCall, answerFile: string, problem: string | undefined): string {
  return [
    `# Task: ${call.name}`,
    "Read this file to its end, and write your answer as JSON to the file below. Use your own judgement on every item. " +
      "The task needs no command and no other file.",
    `    ${answerFile}`,
    ...(call.model ? [`The task is meant for this model: ${call.model}`] : []),
    ...(problem ? [`The answer that is there now was rejected: ${problem}. Mend it.`] : []),
    ...(call.shared ? [call.shared.preamble, "## Shared material", call.shared.data] : []),
    "## Instructions",
    call.instructions,
    "## Material",
    `${call.data}\n`,
  ].join("\n\n");
}
