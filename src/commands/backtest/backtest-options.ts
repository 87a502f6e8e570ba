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
  reviewPulls: number;
  reviewLines: number;
  modelMining: boolean;
}

export function addBacktestOptions(command: Command): Command {
  const reviewOptions = [
    new Option("--review", "also have the model review later pulls, with the skill and without"),
    new Option("--review-pulls <n>", "review at most this many pulls").argParser(positiveInteger).default(20),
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
    .option("--patches <dir>", "the later pulls' patches, named like pr123.diff (default for --review: GitHub's)")
    .option("--offline", "keep off GitHub, which only --review without --patches would ask");
  for (const option of reviewOptions) command.addOption(option.helpGroup("Review options:"));
  return addModelOptions(addGitHubOptions(command));
}
