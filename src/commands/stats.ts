import type { Command } from "commander";
import { gatherStats, type StatsOptions } from "../query/stats/gather-stats.js";
import { renderStats } from "../query/stats/render-stats.js";
import { plural, print, printJson, warn } from "../terminal/output.js";
import {
  categoryOption,
  type GlobalOptions,
  repoOption,
  sampleOption,
  sinceOption,
  untilOption,
} from "./options/common.js";
import { openHistory } from "./options/open-history.js";

interface Options extends GlobalOptions, StatsOptions {
  sample?: boolean;
}

export function define(command: Command): void {
  command
    .addOption(repoOption())
    .addOption(categoryOption())
    .addOption(sinceOption("count comments written on or after this date"))
    .addOption(untilOption("count comments written on or before this date"))
    .option("--exhaustive", "read the comments that mine has not, however many they are")
    .addOption(sampleOption())
    .action(() => run(command.optsWithGlobals()));
}

async function run(options: Options): Promise<void> {
  const stats = gatherStats(await openHistory(options, "read"), options);
  if (options.json) printJson(stats);
  else print(renderStats(stats));
  if (stats.fates.unread > 0) {
    warn(
      `The concerns and files leave out ${plural(stats.fates.unread, "comment")} that mine has not read. Run precedent mine, or add --exhaustive.`,
    );
  }
}
