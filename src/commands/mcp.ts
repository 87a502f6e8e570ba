import { existsSync } from "node:fs";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import type { Command } from "commander";
import { loadConfig } from "../config/load-config.js";
import { createServer, type Sources } from "../query/mcp/create-server.js";
import { note } from "../terminal/output.js";
import { sampleOption } from "./options/common.js";
import { databaseFile, openHistory } from "./options/open-history.js";
import { openSkills, type SkillOptions } from "./options/open-skills.js";

const HELP = `
Tools, all read-only: search_history, rules_for_paths, precedents_for_diff, get_thread, review_diff, brief.

Set-up, from the folder that holds the database and the skills:
  claude mcp add precedent -- precedent mcp --db "$PWD/data/reviews.db" --skills "$PWD/generated-skills"
  codex mcp add precedent -- precedent mcp --db "$PWD/data/reviews.db" --skills "$PWD/generated-skills"`;

export function define(command: Command): void {
  command
    .option("--skills <dir>", "a skill, or a folder of skills (default: generated-skills)")
    .addOption(sampleOption())
    .addHelpText("after", HELP)
    .action(() => run(command.optsWithGlobals()));
}

async function run(options: SkillOptions): Promise<void> {
  const file = await databaseFile(options);
  const sources: Sources = {
    config: loadConfig(options.config),
    hasStore: () => Boolean(options.sample) || existsSync(file),
    openStore: () => openHistory(options, "read"),
    openSkills: async () => (await openSkills(options)).map(({ skill }) => skill),
  };
  // A contributor has a team's skills and no database. Any other want of one is a mistake, best reported now.
  const skillsAlone = !sources.hasStore() && options.db === undefined && (await sources.openSkills()).length > 0;
  if (skillsAlone) note(`There is no database at ${file}, so only brief, rules_for_paths and review_diff will answer.`);
  else (await sources.openStore()).close();
  await createServer(sources).connect(new StdioServerTransport());
}
