import { relative, resolve } from "node:path";
import { type Command, Option } from "commander";
import { EXPORT_TARGETS, type ExportTarget } from "../config/export-settings.js";
import { loadConfig } from "../config/load-config.js";
import { EXIT, InputError } from "../errors.js";
import { keepCommittable } from "../init/keep-committable.js";
import { listCurated } from "../skill/curation/curate-skill.js";
import { curateSkills } from "../skill/curation/write-decisions.js";
import { type Exported, exportSkills } from "../skill/export/export-skills.js";
import { listSkills } from "../skill/read-skill.js";
import { plural, print, printable, printJson, warn } from "../terminal/output.js";
import { showPath } from "../terminal/show-path.js";
import type { GlobalOptions } from "./options/common.js";
import { targetOption } from "./options/export-target.js";
import { warnInSubfolder } from "./options/warn-in-subfolder.js";

interface Options extends GlobalOptions {
  skills?: string;
  sample?: boolean;
  to?: ExportTarget[];
  out?: string;
  dir?: string;
  router?: string;
  check?: boolean;
  force?: boolean;
}

const HELP = `
Targets:
  claude      .claude/skills/, which Claude Code, Cursor and Copilot read
  agents      .agents/skills/, which Codex, Cursor and Copilot read
  agents-md   a marked part of AGENTS.md
  copilot     .github/instructions/, scoped by path
  cursor      .cursor/rules/, scoped by path
  bugbot      a marked part of .cursor/BUGBOT.md
  coderabbit  a marked part of .coderabbit.yaml, or .coderabbit/instructions/
  router      a row for each skill in vLLM-Omni's review-routing.md
  ast-grep    ast-grep/rules/ and their tests, from the syntax detectors

Examples:
  precedent export --to claude,copilot
  precedent export --to router --dir ../vllm-omni`;

export function define(command: Command): void {
  command
    .addOption(targetOption("--to", "where the rules go; the default is export.to in the config"))
    .option("--skills <dir>", "the folder of skills, or one skill (default: generated-skills)")
    .addOption(new Option("--out <dir>", "the same as --skills, as mine and refresh call it").conflicts("skills"))
    .option("--dir <dir>", "the root of the repository that receives them (default: the config's folder, or this one)")
    .option("--router <file>", "the review-routing.md to update")
    .option("--sample", "export the skills mined from the invented sample")
    .option("--check", "write nothing, and exit 1 if anything would change")
    .option("--force", "replace exported text that was edited by hand")
    .addHelpText("after", HELP)
    .action(() => run(command.optsWithGlobals()));
}

async function run(options: Options): Promise<void> {
  if ((options.skills ?? options.out) === undefined) warnInSubfolder(options);
  const config = loadConfig(options.config);
  const settings = {
    ...config.export,
    to: options.to ?? config.export.to,
    dir: options.dir === undefined ? config.export.dir : resolve(options.dir),
    router: options.router === undefined ? config.export.router : resolve(options.router),
  };
  if (settings.to.length === 0) throw new InputError(`No target is chosen. Give --to ${EXPORT_TARGETS.join(", ")}.`);
  const folder = options.skills ?? options.out ?? config.out;
  if (options.sample && options.dir === undefined && listSkills(config.out).length > 0) {
    throw new InputError("The sample's rules would replace your own skills' exports here. Give --dir another folder.");
  }
  const skills = listCurated(folder, { sample: options.sample });
  if (skills.length === 0) {
    throw new InputError(
      `There are no skills to export in ${showPath(folder)}. Run precedent mine${options.sample ? " --sample" : ""} first.`,
    );
  }
  // Some targets copy a skill's Markdown, which must first show what was decided in curation.yaml.
  const stale = skills.filter((stored) => stored.stale);
  for (const { dir } of stale) {
    if (options.check) warn(`${showPath(dir)} does not show its curation.yaml yet. Run precedent rules apply.`);
    else await curateSkills({ dirs: [dir] }, [], { templates: config.templates });
  }

  const changes = exportSkills(
    skills,
    { ...config, export: settings },
    { dryRun: options.check, force: options.force },
  );
  if (!options.check) await keepCommittable(changes.map(({ path }) => path));
  if (options.check && changes.length + stale.length > 0) process.exitCode = EXIT.no;
  if (options.json) printJson({ targets: settings.to, skills: skills.map(({ skill }) => skill.name), changes });
  else if (changes.length > 0) print(changes.map((change) => describe(change, options.check)).join("\n"));
  else print(`Nothing changed: ${settings.to.join(", ")} already had ${plural(skills.length, "skill")}.`);
}

function describe({ path, action }: Exported, planned = false): string {
  const done = action === "write" ? "Wrote" : "Removed";
  return `${planned ? `Would ${action}` : done} ${printable(relative(".", path))}`;
}
