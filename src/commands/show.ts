import type { Command } from "commander";
import { lookUp } from "../query/show/look-up.js";
import { renderShown } from "../query/show/render-shown.js";
import { print, printJson } from "../terminal/output.js";
import { type GlobalOptions, sampleOption } from "./options/common.js";
import { openHistory } from "./options/open-history.js";

interface Options extends GlobalOptions {
  skills?: string;
  sample?: boolean;
}

const HELP = `
Examples:
  precedent show vllm#1234                          a pull, with all its threads
  precedent show https://github.com/o/n/pull/1#discussion_r2
  precedent show 2045678901                         the thread of a comment
  precedent show diffusion/add-regression-test      a rule, with the threads behind it`;

export function define(command: Command): void {
  command
    .argument("<ref>", "a URL, repo#123, a comment's id or a rule's id")
    .option("--skills <dir>", "where to look for a rule (default: generated-skills)")
    .addOption(sampleOption())
    .addHelpText("after", HELP)
    .action((ref: string) => run(ref, command.optsWithGlobals()));
}

async function run(ref: string, options: Options): Promise<void> {
  const store = await openHistory(options, "read");
  const shown = lookUp(store, ref);
  if (shown) return options.json ? printJson(shown) : print(renderShown(shown));

  const { openSkills } = await import("./options/open-skills.js");
  const { showRule, renderRule } = await import("../query/show/show-rule.js");
  const skills = (await openSkills(options)).map(({ skill }) => skill);
  const rule = showRule(store, skills, ref);
  return options.json ? printJson(rule) : print(renderRule(rule));
}
