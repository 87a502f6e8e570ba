#!/usr/bin/env node
import { CommanderError } from "commander";
import { createProgram } from "./commands/create-program.js";
import { asExpected, codeOf, EXIT } from "./errors.js";
import { note } from "./terminal/output.js";

function exitCodeFor(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  const expected = asExpected(error);
  if (expected) {
    note(`${expected.label}: ${expected.message}`);
    return expected.exitCode;
  }
  note("error: this is a bug in precedent; please report it with the lines below.");
  console.error(error);
  return EXIT.incomplete;
}

// A reader that has seen enough, such as `head`, closes the pipe.
process.stdout.on("error", (error) => process.exit(codeOf(error) === "EPIPE" ? undefined : exitCodeFor(error)));
// Advice that nobody reads is no reason to stop the work.
process.stderr.on("error", () => {});

try {
  const [first, ...rest] = process.argv.slice(2);
  await (first === "help"
    ? createProgram().parseAsync([...rest, "--help"], { from: "user" })
    : createProgram().parseAsync());
} catch (error) {
  process.exitCode = exitCodeFor(error);
}
