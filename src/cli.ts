#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { asExpected, codeOf, EXIT } from "./errors.js";
import { packageFile } from "./files/package-file.js";
import { note } from "./terminal/output.js";

/** Each name is a file in commands/ that exports `define`. Only the one that runs is loaded. */
const COMMANDS = {
  sync: "fetch review history from GitHub",
  import: "read review history from GitHub's REST JSON on disk",
  mine: "turn a category's review history into a skill",
  review: "apply the mined skills to a change",
  rules: "list, explain, accept, reject, edit, merge and add rules",
  refresh: "sync, then regenerate the skills whose rules changed",
  export: "write the skills into other agents' files",
  init: "write a config, and on request a workflow or a crontab line",
  search: "search the review history",
  show: "print a pull, a thread or a rule",
  sql: "run a read-only query",
  stats: "summarise what is stored",
  report: "write the rules and their evidence as one HTML file",
  mcp: "serve the history and the rules to an agent over stdio",
  backtest: "test whether a skill would have helped on later pulls",
};

async function load(command: Command): Promise<void> {
  const module: { define(command: Command): void } = await import(`./commands/${command.name()}.js`);
  module.define(command);
}

function createProgram(): Command {
  const program = new Command("precedent")
    .description("Turns a repository's review history into a reviewer, with the evidence for every rule.")
    .version(JSON.parse(readFileSync(packageFile("package.json"), "utf8")).version)
    .option("--db <file>", "the database (default: data/reviews.db)")
    .option("--config <file>", "the config (default: precedent.config.yaml, if there is one)")
    .option("--json", "print one JSON value")
    .configureHelp({ showGlobalOptions: true })
    .helpCommand(false)
    .exitOverride()
    .hook("preSubcommand", (_program, command) => load(command));
  for (const [name, summary] of Object.entries(COMMANDS)) program.command(name).description(summary);
  return program;
}

function exitCodeFor(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  const expected = asExpected(error);
  if (expected) {
    note(`error: ${expected.message}`);
    return expected.exitCode;
  }
  note("error: this is a bug in precedent; please report it with the lines below.");
  console.error(error);
  return EXIT.incomplete;
}

// A reader that has seen enough, such as `head`, closes the pipe.
process.stdout.on("error", (error) => process.exit(codeOf(error) === "EPIPE" ? undefined : exitCodeFor(error)));

try {
  const [first, ...rest] = process.argv.slice(2);
  await (first === "help"
    ? createProgram().parseAsync([...rest, "--help"], { from: "user" })
    : createProgram().parseAsync());
} catch (error) {
  process.exitCode = exitCodeFor(error);
}
