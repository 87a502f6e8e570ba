import { resolve } from "node:path";
import { type Command, Option } from "commander";
import type { Config } from "../config/config-schema.js";
import { loadConfig } from "../config/load-config.js";
import { EXIT, InputError } from "../errors.js";
import { writeAtomically } from "../files/write-atomically.js";
import { keepCommittable } from "../init/keep-committable.js";
import { type Recipe, unminedDraft } from "../mining/evolve/draft-skill.js";
import { listJobs } from "../mining/evolve/list-jobs.js";
import { refreshJob, reportFailure } from "../mining/evolve/refresh-job.js";
import {
  changesAsMarkdown,
  changesAsText,
  type RefreshReport,
  type SkillReport,
} from "../mining/evolve/report-changes.js";
import { exportSkills } from "../skill/export/export-skills.js";
import { skillFiles } from "../skill/plan-files.js";
import { listSkills } from "../skill/read-skill.js";
import type { Store } from "../store/open-store.js";
import { note, print, printJson } from "../terminal/output.js";
import { showPath } from "../terminal/show-path.js";
import { addMiningOptions, type MiningOptions, outFolder, planOptions } from "./mine/mining-options.js";
import { openForMining, startMining } from "./mine/start-mining.js";
import { requireDatabase } from "./options/open-history.js";

interface Options extends MiningOptions {
  check?: boolean;
  format: "text" | "markdown" | "json";
  summary?: string;
  unattended?: boolean;
}

const AFTER_HELP = `
It never prompts, and prints nothing on stdout when no rule changed. Exit codes: 0 done; 1 --check found a change;
2 bad usage; 3 a skill could not be refreshed and stays as it was.

Examples:
  precedent refresh --config /srv/team/precedent.config.yaml
  precedent refresh --offline --check`;

export function define(command: Command): void {
  command
    .option("--check", "write no skill, and exit 1 if one would change")
    .option(
      "--force",
      "rewrite even where only counts moved or the database is thinner; hand edits are replaced, keeping a copy",
    )
    .addOption(
      new Option("--format <format>", "how to print what changed")
        .choices(["text", "markdown", "json"])
        .default("text"),
    )
    .option(
      "--unattended",
      "for CI: where a skill's model is out of reach, keep its rules and warn, instead of failing",
    )
    .option("--summary <file>", "also write what changed as Markdown, for a pull request's body");
  addMiningOptions(command)
    .addHelpText("after", AFTER_HELP)
    .action(() => refresh(command.optsWithGlobals()));
}

async function refresh(options: Options): Promise<void> {
  const config = loadConfig(options.config);
  const check = options.check ?? false;
  if (options.offline) await requireDatabase(options);
  const store = await openForMining(options);
  const skills = await refreshSkills(store, config, options).finally(() => store.close());
  const exports = runExports(config, options);
  const written = skills.filter(({ status }) => status === "created" || status === "updated");
  const files = [...written.flatMap(({ dir }) => skillFiles(dir)), ...(exports ?? []).map(({ path }) => resolve(path))];
  if (!check) await keepCommittable(files);

  const changed = Boolean(exports?.length) || written.length > 0;
  const report: RefreshReport = { changed, check, skills, exports: exports ?? [] };
  if (!exports || skills.some(({ status }) => status === "failed")) process.exitCode = EXIT.incomplete;
  else if (check && changed) process.exitCode = EXIT.no;

  if (options.json || options.format === "json") printJson(report);
  else if (options.format === "markdown") print(changesAsMarkdown(report, config.templates));
  else if (changed) print(changesAsText(report));
  else if (process.stderr.isTTY && !process.exitCode) note("No rule has changed.");
  if (options.summary) writeAtomically(options.summary, `${changesAsMarkdown(report, config.templates)}\n`);
}

async function refreshSkills(store: Store, config: Config, options: Options): Promise<SkillReport[]> {
  const listed = listJobs(outFolder(options, config), options, config, store);
  if (listed.length === 0) {
    throw new InputError(
      `There is no skill to refresh in ${showPath(outFolder(options, config))}; the sample's is never refreshed. Run precedent mine, or list refresh.categories in the config.`,
    );
  }
  const planning = { ...(await planOptions(options, config)), onlyIfItMatters: !options.fresh };
  const jobs = options.offline
    ? listed
    : await (await import("../github/sync-jobs.js")).syncJobs(store, listed, config, options);
  const mining = startMining(store, config, { ...options, quiet: !process.stderr.isTTY });
  const drafter = async (recipe: Recipe) => (recipe.lacksModel ? unminedDraft(store, recipe) : mining.draft(recipe));
  const reports: SkillReport[] = [];
  for (const job of jobs) reports.push(await refreshJob(job, drafter, planning, options));
  mining.finish();
  return reports;
}

/** Undefined when they failed, which must not hide what happened to the skills. */
function runExports(config: Config, options: Options): RefreshReport["exports"] | undefined {
  if (config.export.to.length === 0) return [];
  try {
    const written = exportSkills(listSkills(outFolder(options, config)), config, { dryRun: options.check });
    return written.map(({ path, action }) => ({ path: showPath(path), action }));
  } catch (error) {
    reportFailure("export", error);
    return undefined;
  }
}
