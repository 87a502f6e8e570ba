import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type Command, Option } from "commander";
import { type Backtest, backtestSchema } from "../backtest/backtest-schema.js";
import { findConfig } from "../config/find-config.js";
import { loadConfig } from "../config/load-config.js";
import { InputError } from "../errors.js";
import { isFolder } from "../files/is-folder.js";
import { writeAtomically } from "../files/write-atomically.js";
import { renderReport } from "../query/report/render-report.js";
import { noSkillIn } from "../skill/read-skill.js";
import { plural, print, printJson } from "../terminal/output.js";
import { parseJson } from "../text/parse-json.js";
import { categoryOption, repeated, sampleOption } from "./options/common.js";
import { openHistory } from "./options/open-history.js";
import { openSkills, type SkillOptions } from "./options/open-skills.js";
import { readInput } from "./options/read-input.js";

interface Options extends SkillOptions {
  out: string;
  backtest?: string[];
}

const DEFAULT_FILE = "precedent-report.html";

const HELP = `
Examples:
  precedent report --sample
  precedent backtest --category bugfix --json > bugfix.json
  precedent report --backtest bugfix.json --out review-rules.html`;

export function define(command: Command): void {
  command
    .addOption(new Option("--out <file>", "the file to write").default(DEFAULT_FILE))
    .option("--skills <dir>", "a skill, or a folder of skills (default: generated-skills)")
    .addOption(categoryOption())
    .option("--backtest <file>", "add what backtest --json printed (repeatable; - for stdin)", repeated(String))
    .addOption(sampleOption())
    .addHelpText("after", HELP)
    .action(() => run(command.optsWithGlobals()));
}

async function run(options: Options): Promise<void> {
  const config = loadConfig(options.config);
  const file = destination(options.out);
  const store = await openHistory(options, "read");
  const backtests = (await Promise.all((options.backtest ?? []).map(readBacktests))).flat();
  const skills = await openSkills(options);
  if (skills.length + backtests.length === 0) {
    const dir = options.skills ?? config.out;
    if (!options.category) throw noSkillIn(dir, "Run precedent mine, or give --skills or --sample");
    throw new InputError(`There is no skill for ${options.category.join(" or ")} in ${dir}. Run precedent mine.`);
  }

  const input = { store, skills, backtests, templates: config.templates, config: findConfig(options.config) };
  writeAtomically(file, renderReport(input));
  const rules = skills.reduce((sum, { skill }) => sum + skill.rules.length, 0);
  if (options.json)
    printJson({ file, skills: skills.map(({ skill }) => skill.name), rules, backtests: backtests.length });
  else print(`Wrote ${plural(rules, "rule")} of ${plural(skills.length, "skill")} to ${pathToFileURL(file)}`);
}

/** `--out` is a folder for other commands, and a slip must not put a page where the database or a skill was. */
function destination(out: string): string {
  const namesFolder = /[\\/]$/.test(out) || isFolder(resolve(out));
  const file = resolve(namesFolder ? join(out, DEFAULT_FILE) : out);
  if (!/\.html?$/i.test(file) && statSync(file, { throwIfNoEntry: false })?.size) {
    throw new InputError(`${out} exists and is not named as an HTML file. Give --out a name that ends in .html.`);
  }
  return file;
}

async function readBacktests(file: string): Promise<Backtest[]> {
  const { data } = backtestSchema.array().safeParse([parseJson(await readInput(file))].flat());
  if (data) return data;
  throw new InputError(`${file} is not a backtest's result. Write one with precedent backtest --json > FILE.`);
}
