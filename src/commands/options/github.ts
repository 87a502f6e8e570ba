import { type Command, Option } from "commander";
import { positiveInteger } from "./common.js";

export interface GitHubOptions {
  apiUrl?: string;
  wait?: boolean;
}

export function addGitHubOptions(command: Command): Command {
  return command
    .option("--api-url <url>", "GitHub's API, such as https://HOST/api/v3 (default: GITHUB_API_URL, or github.com's)")
    .option("--no-wait", "at GitHub's rate limit, stop with exit code 3 instead of waiting");
}

export const pullsOption = () =>
  new Option("--pulls <n>", "recent merged pulls to fetch, a category and repository (default: 300)").argParser(
    positiveInteger,
  );
