import { existsSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import type { Command } from "commander";
import type { ExportTarget } from "../config/export-settings.js";
import { DEFAULT_CONFIG, findConfig } from "../config/find-config.js";
import { loadConfig } from "../config/load-config.js";
import { resolveCategory } from "../config/resolve-category.js";
import { InputError } from "../errors.js";
import { writeAtomically } from "../files/write-atomically.js";
import { crontabLine } from "../init/crontab-line.js";
import { findRepository } from "../init/find-repository.js";
import { keepCommittable } from "../init/keep-committable.js";
import { type PlannedFile, planInit, renderConfig } from "../init/plan-init.js";
import type { WorkflowFile } from "../init/render-workflow.js";
import type { Model } from "../llm/model.js";
import { estimateDraft } from "../mining/evolve/draft-skill.js";
import { listJobs } from "../mining/evolve/list-jobs.js";
import { openStore } from "../store/open-store.js";
import { canAsk } from "../terminal/ask.js";
import { note, print, printJson, warn } from "../terminal/output.js";
import { type BackendName, DEFAULT_REPOS } from "../vocabulary.js";
import { categoryOption, type GlobalOptions, repoOption } from "./options/common.js";
import { targetOption } from "./options/export-target.js";
import { offerModel } from "./options/offer-model.js";

interface Options extends GlobalOptions {
  repo?: string[];
  category?: string[];
  export?: ExportTarget[];
  workflow?: boolean;
  reviewWorkflow?: boolean;
  package?: string;
  cron?: boolean;
  force?: boolean;
}

const HELP = `
The repository is the git remote "upstream", or else "origin". A config or a
workflow that exists is kept, so init can be run again to add something.

Examples:
  precedent init --category bugfix --export claude
  precedent init --workflow --review-workflow --package git+https://HOST/OWNER/precedent.git#COMMIT
  (crontab -l; precedent init --cron) | crontab -`;

export function define(command: Command): void {
  command
    .addOption(repoOption())
    .addOption(categoryOption())
    .addOption(targetOption("--export", "an export that refresh keeps current"))
    .option("--workflow", "write a GitHub Actions workflow that refreshes the skills and opens a pull request")
    .option("--review-workflow", "write the two workflows that review pull requests without running their code")
    .option("--package <spec>", "where the workflows install precedent from: a git or tarball address")
    .option("--cron", "print a crontab line that refreshes the skills every week")
    .option("--force", "replace the config and the workflows where they exist")
    .addHelpText("after", HELP)
    .action(() => run(command.optsWithGlobals()));
}

async function run(options: Options): Promise<void> {
  const workflows: WorkflowFile[] = [];
  if (options.workflow) workflows.push("precedent-refresh.yml");
  if (options.reviewWorkflow) workflows.push("precedent-review-request.yml", "precedent-review.yml");
  if (options.package !== undefined && workflows.length === 0) {
    throw new InputError("--package is for the workflows. Add --workflow or --review-workflow.");
  }
  const configFile = resolve(options.config ?? findConfig(undefined) ?? DEFAULT_CONFIG);
  const repository = await findRepository(existsSync(dirname(configFile)) ? dirname(configFile) : ".");
  const repos = options.repo ?? (repository.name ? [repository.name] : DEFAULT_REPOS);
  const settings = {
    repos,
    db: options.db && relative(dirname(configFile), options.db).replaceAll(sep, "/"),
    refresh: options.category && { categories: options.category.map((text) => resolveCategory(text).name) },
    export: options.export && { to: options.export },
  };
  const cron = options.cron ? crontabLine(configFile, process.env.PATH ?? "") : null;
  const plan = planInit({
    configFile,
    repositoryRoot: repository.root,
    settings,
    workflows,
    installFrom: options.package,
  });
  const files = plan.map((file) => ({ path: file.path, action: write(file, options.force) }));

  // A schedule runs where this machine's login and keys are not.
  if (files[0]?.action === "written" && !cron && workflows.length === 0) {
    const backend = await offerForConfig(configFile, options);
    if (backend) writeAtomically(configFile, renderConfig({ ...settings, llm: { backend } }));
  }

  // With --cron, stdout is the line alone, ready for a pipe.
  const say = options.json || cron ? note : print;
  for (const { path, action } of files) {
    if (action === "written") say(`Wrote ${relative(".", path)}`);
    if (action === "kept") say(`Kept ${relative(".", path)} as it is; --force replaces it.`);
  }
  if (files[0]?.action === "written") {
    if (repos === DEFAULT_REPOS) warn("no git remote names a repository, so the config has vLLM's. Change its repos.");
    say(`Next: precedent mine, to make a skill from ${repos.join(" and ")}.`);
  }
  await keepCommittable(files.map(({ path }) => path));
  for (const line of adviceFor(options, workflows.length > 0)) note(line);
  if (options.json) printJson({ files, cron });
  else if (cron) print(cron);
}

async function offerForConfig(configFile: string, options: Options): Promise<BackendName | undefined> {
  if (!canAsk()) return undefined;
  const config = loadConfig(configFile);
  const store = existsSync(config.db) ? openStore(config.db, "read") : undefined;
  const estimate = (model: Model) =>
    store
      ? listJobs(config.out, {}, config, store).flatMap((job) =>
          "recipe" in job ? estimateDraft(store, config, job.recipe, model) : [],
        )
      : [];
  const question = (backend: string) => `Use ${backend} from now on, to mine and to review your changes?`;
  return offerModel({ options, config, store, estimate, question }).finally(() => store?.close());
}

function write({ path, content, theirs }: PlannedFile, force = false): "written" | "unchanged" | "kept" {
  if (theirs && !force && existsSync(path)) return "kept";
  return writeAtomically(path, content) ? "written" : "unchanged";
}

function adviceFor({ workflow, package: spec, cron }: Options, anyWorkflow: boolean): string[] {
  const fromRegistry = spec !== undefined && /^(npm:|@|[\w-]+(@|$))/.test(spec) && !spec.startsWith("git@");
  return [
    anyWorkflow &&
      spec === undefined &&
      "warning: precedent is not on the npm registry, so a workflow stops until the repository variable " +
        "PRECEDENT_PACKAGE holds its git or tarball address: gh variable set PRECEDENT_PACKAGE --body ADDRESS",
    fromRegistry &&
      `warning: the workflows install ${spec} from the npm registry. Check that you know who publishes it.`,
    workflow && 'Turn on "Allow GitHub Actions to create and approve pull requests" in Settings, Actions, General.',
    cron && "Add the line with `crontab -e`. It uses the login of `gh auth login`, and prints only when it fails.",
  ].filter((line) => typeof line === "string");
}
