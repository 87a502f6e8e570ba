import type { Command } from "commander";
import { loadConfig } from "../config/load-config.js";
import { IncompleteError } from "../errors.js";
import { openGitHub, requireLogin } from "../github/client/open-github.js";
import type { SyncReport } from "../github/sync/run-sync.js";
import { syncRepos } from "../github/sync-repos.js";
import { chooseRepos } from "../mining/evolve/choose-repos.js";
import { openStore } from "../store/open-store.js";
import { describeFreshness } from "../store/sync-freshness.js";
import { plural, print, printable, printJson } from "../terminal/output.js";
import { type GlobalOptions, repoOption, sinceOption } from "./options/common.js";
import { addGitHubOptions, type GitHubOptions } from "./options/github.js";
import { warnInSubfolder } from "./options/warn-in-subfolder.js";

interface SyncOptions extends GlobalOptions, GitHubOptions {
  repo?: string[];
  since?: string;
  full?: boolean;
}

const HELP = `
Stop it at any time: the same command continues the work, and later runs fetch only what changed.
It uses gh's login: GH_TOKEN, GITHUB_TOKEN, or the one from gh auth login.

Examples:
  precedent sync                                      all of vLLM and vLLM-Omni, or of the config's repos
  precedent sync --repo OWNER/NAME --since 2026-01-01`;

export function define(command: Command): void {
  command
    .addOption(repoOption())
    .addOption(sinceOption("only the pulls updated on or after this date (default: all)"))
    .option("--full", "read every pull again, for the edits and deletions that GitHub does not announce");
  addGitHubOptions(command)
    .addHelpText("after", HELP)
    .action(() => sync(command.optsWithGlobals()));
}

async function sync(options: SyncOptions): Promise<void> {
  warnInSubfolder(options);
  const config = loadConfig(options.config);
  const github = await openGitHub(options);
  requireLogin(github);
  const repos = chooseRepos(options.repo, config, undefined);
  const store = openStore(options.db ?? config.db, "create");
  const report = await syncRepos(store, { ...options, repos, settings: config.sync }, github).finally(() =>
    store.close(),
  );

  if (options.json) printJson(report);
  else print(printable(summarise(report)));
  const failed = report.repos.flatMap((repo) => repo.failed).length;
  if (failed > 0) {
    throw new IncompleteError(
      `${plural(failed, "pull")} could not be read; the rest is stored. Run sync again to retry.`,
    );
  }
}

function summarise({ repos, requests, points, pointsLeft }: SyncReport): string {
  const lines = repos.map(
    (repo) =>
      `${repo.repo}: fetched ${plural(repo.fetched, "pull")}. ${plural(repo.pulls, "pull")} stored: ${describeFreshness(repo)}.`,
  );
  const budget =
    pointsLeft === null ? "" : `, ${plural(points, "point")}; ${pointsLeft.toLocaleString("en-US")} left this hour`;
  return [...lines, `${plural(requests, "request")}${budget}.`].join("\n");
}
