#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { asExpected, codeOf, EXIT } from "./errors.js";
import { packageFile } from "./files/package-file.js";
import { note } from "./terminal/output.js";

type Entry = [summary: string, load: () => Promise<{ define(command: Command): void }>];

/** Only the command that runs is loaded. */
const COMMANDS: Record<string, Entry> = {
  sync: ["fetch review history from GitHub", () => import("./commands/sync.js")],
  import: ["read review history from GitHub's REST JSON on disk", () => import("./commands/import.js")],
  mine: ["turn a category's review history into a skill", () => import("./commands/mine.js")],
  review: ["apply the mined skills to a change", () => import("./commands/review.js")],
  brief: ["print what a reviewer should know about a change", () => import("./commands/brief.js")],
  rules: ["list, explain, accept, reject, edit, merge and add rules", () => import("./commands/rules.js")],
  refresh: ["sync, then regenerate the skills whose rules changed", () => import("./commands/refresh.js")],
  export: ["write the skills into other agents' files", () => import("./commands/export.js")],
  init: ["write a config, and on request a workflow or a crontab line", () => import("./commands/init.js")],
  search: ["search the review history", () => import("./commands/search.js")],
  show: ["print a pull, a thread or a rule", () => import("./commands/show.js")],
  sql: ["run a read-only query", () => import("./commands/sql.js")],
  stats: ["summarise what is stored", () => import("./commands/stats.js")],
  report: ["write the rules and their evidence as one HTML file", () => import("./commands/report.js")],
  mcp: ["serve the history and the rules to an agent over stdio", () => import("./commands/mcp.js")],
  backtest: ["test whether a skill would have helped on later pulls", () => import("./commands/backtest.js")],
};

/** Commander's errors, like ours, become one line that ends with the next step. */
function pointingToHelp(command: string) {
  return {
    outputError: (text: string) =>
      note(`${text.trim().replaceAll("\n", " ").replace(/\.$/, "")}. See ${command} --help.`),
  };
}

function createProgram(): Command {
  const program = new Command("precedent")
    .description("Turns a repository's review history into a reviewer, with the evidence for every rule.")
    .version(JSON.parse(readFileSync(packageFile("package.json"), "utf8")).version)
    .option("--db <file>", "the database (default: data/reviews.db)")
    .option("--config <file>", "the config (default: precedent.config.yaml, if there is one)")
    .option("--json", "print one JSON value")
    .configureHelp({ showGlobalOptions: true })
    .configureOutput(pointingToHelp("precedent"))
    .helpCommand(false)
    .exitOverride()
    .hook("preSubcommand", async (_program, command) => (await COMMANDS[command.name()]?.[1]())?.define(command));
  for (const [name, [summary]] of Object.entries(COMMANDS)) {
    program
      .command(name)
      .description(summary)
      .configureOutput(pointingToHelp(`precedent ${name}`));
  }
  return program;
}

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
