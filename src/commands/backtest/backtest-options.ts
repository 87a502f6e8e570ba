import { type Command, Option } from "commander";
import { parseDate } from "../../config/parse-date.js";
import { categoryOption, type GlobalOptions, positiveInteger, repoOption, sampleOption } from "../options/common.js";
import { addGitHubOptions, type GitHubOptions } from "../options/github.js";
import { addModelOptions, type ModelOptions } from "../options/model.js";

export interface BacktestOptions extends GlobalOptions, GitHubOptions, ModelOptions {
  category?: string[];
  repo?: string[];
  sample?: boolean;
  split?: string;
  patches?: string;
  offline?: boolean;
  review?: boolean;
  skill?: string;
  pulls?: string;
  clone?: string;
  brief?: boolean;
  maxFindings: number;
  reviewPulls?: number;
  reviewLines: number;
  modelMining: boolean;
}

export function addBacktestOptions(command: Command): Command {
  const reviewOptions = [
    new Option("--review", "also have the model review later pulls, with the skill and without"),
    new Option("--review-pulls <n>", "review at most this many pulls (default: 20, or all of --pulls)").argParser(
      positiveInteger,
    ),
    new Option(
      "--pulls <file>",
      "the pulls to review, one a line, each with its reviewed commit if you choose it",
    ).implies({ review: true }),
    new Option("--clone <dir>", "read the reviewed commits from this clone (default: GitHub)").implies({
      review: true,
    }),
    new Option("--brief", "one call for each pull and side, of which one gets the brief").implies({ review: true }),
    new Option("--max-findings <n>", "how many findings each side gets on a pull")
      .argParser(positiveInteger)
      .default(3),
    new Option("--review-lines <n>", "skip a patch with more changed lines").argParser(positiveInteger).default(1500),
    new Option("--no-model-mining", "use the model only to review, and mine without it"),
  ];
  command
    .addOption(categoryOption())
    .addOption(repoOption())
    .addOption(sampleOption())
    .option("--split <date>", "test on the pulls merged from this date (default: the newest quarter)", (text) =>
      parseDate(text),
    )
    .option("--skill <dir>", "test this skill, which must have been mined before the split")
    .option("--patches <dir>", "the later pulls' final patches, named like pr123.diff")
    .option("--offline", "keep off GitHub, which only --review without --clone or --patches would ask");
  for (const option of reviewOptions) command.addOption(option.helpGroup("Review options:"));
  return addModelOptions(addGitHubOptions(command));
}
