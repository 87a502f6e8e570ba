import { Command } from "commander";
import { packageVersion } from "../files/package-file.js";
import { note } from "../terminal/output.js";

type Entry = [summary: string, load: () => Promise<{ define(command: Command): void }>];

/** Only the command that runs is loaded. */
export const COMMANDS: Record<string, Entry> = {
  sync: ["fetch review history from GitHub", () => import("./sync.js")],
  import: ["read review history from GitHub's JSON on disk", () => import("./import.js")],
  mine: ["turn a category's review history into a skill", () => import("./mine.js")],
  review: ["apply the mined skills to a change", () => import("./review.js")],
  brief: ["print what a reviewer should know about a change", () => import("./brief.js")],
  rules: ["list, test and decide on rules, and add your own", () => import("./rules.js")],
  refresh: ["sync, then regenerate the skills whose rules changed", () => import("./refresh.js")],
  export: ["write the skills into other agents' files", () => import("./export.js")],
  init: ["write a config, and on request a workflow or a crontab line", () => import("./init.js")],
  search: ["search the review history", () => import("./search.js")],
  show: ["print a pull, a thread or a rule", () => import("./show.js")],
  sql: ["run a read-only query", () => import("./sql.js")],
  stats: ["summarise what is stored", () => import("./stats.js")],
  report: ["write the rules and their evidence as one HTML file", () => import("./report.js")],
  mcp: ["serve the history and the rules to an agent over stdio", () => import("./mcp.js")],
  backtest: ["test whether a skill would have helped on later pulls", () => import("./backtest.js")],
};

/** Commander's errors, like ours, become one line that ends with the next step. */
function pointingToHelp(command: string) {
  return {
    outputError: (text: string) =>
      note(`${text.trim().replaceAll("\n", " ").replace(/\.$/, "")}. See ${command} --help.`),
  };
}

export function createProgram(): Command {
  const program = new Command("precedent")
    .description("Turns a repository's review history into a reviewer, with the evidence for every rule.")
    .version(packageVersion())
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
