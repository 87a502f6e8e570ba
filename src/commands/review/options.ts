import { type Command, InvalidArgumentError, Option } from "commander";
import { parseRepo } from "../../config/parse-repo.js";
import { FORMATS, type Format } from "../../review/report/render-review.js";
import { MODES, type Mode, THRESHOLDS, type Threshold } from "../../review/review.js";
import { categoryOption, type GlobalOptions, positiveInteger, repeated } from "../options/common.js";
import { addGitHubOptions, type GitHubOptions } from "../options/github.js";
import type { ModeOptions } from "./modes.js";

/** What `review` and `brief` both take. */
export interface ChangeFlags extends GlobalOptions, GitHubOptions {
  sample?: boolean;
  staged?: boolean;
  diff?: string;
  base?: string;
  repo?: string;
  title?: string;
  bodyFile?: string;
  issueFile?: string;
  label?: string[];
  mode: Mode;
  skills?: string;
  category?: string[];
}

export interface ReviewFlags extends ChangeFlags, Omit<ModeOptions, "mode"> {
  findings?: string;
  maxFindings?: number;
  format?: Format;
  failOn?: Threshold;
  fix?: boolean;
  post?: boolean;
  publish?: boolean;
}

function choice(flags: string, description: string, words: readonly string[]): Option {
  return new Option(flags, `${description}: ${words.join(", ")}`).argParser((text) => {
    if (words.includes(text.trim().toLowerCase())) return text.trim().toLowerCase();
    throw new InvalidArgumentError(`Choose one of ${words.join(", ")}.`);
  });
}

export function addChangeOptions(command: Command): Command {
  command
    .argument("[target]", "a pull request's number or address, a range, a branch or a commit (default: this branch)")
    .addOption(new Option("--diff <file>", "a patch; - reads stdin").conflicts("base"))
    .addOption(new Option("--staged", "what is staged for the next commit").conflicts(["diff", "base"]))
    .option("--base <ref>", "what the branch is compared with (default: the remote's default branch)")
    .option("--repo <owner/name>", "the pull request's repository (default: the checkout's remote)", parseRepo)
    .option("--title <text>", "the title, for a change that is no pull request yet")
    .option("--body-file <file>", "its description, to be checked for benchmarks and other evidence")
    .option("--issue-file <file>", "the issue that it should resolve, for --mode self")
    .option("--label <name>", "a label that it will have (repeatable)", repeated(String))
    .addOption(choice("--mode <mode>", "how to review", MODES).default("standard"))
    .option("--skills <dir>", "a folder of skills, or one skill (default: generated-skills)")
    .addOption(categoryOption())
    .option("--sample", "use the invented sample's skills and history; with no target, take its patch");
  return addGitHubOptions(command);
}

export function addReviewOptions(command: Command): Command {
  return addChangeOptions(command)
    .addOption(
      new Option("--findings <file>", "add a reviewer's own findings, as JSON; - reads stdin").conflicts("explain"),
    )
    .option("--max-findings <n>", "keep only those that the maintainers would most want", positiveInteger)
    .addOption(choice("--format <format>", "the report", FORMATS))
    .addOption(choice("--fail-on <severity>", "exit with 1 on a finding this grave or graver", THRESHOLDS))
    .option("--fix", "apply the findings' fixes to the working tree")
    .option("--post", "stage the findings as a pending review on the pull request")
    .option("--publish", "with --post: publish without asking, for CI");
}
