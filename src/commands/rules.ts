import type { Command } from "commander";
import { loadConfig } from "../config/load-config.js";
import { InputError } from "../errors.js";
import { storedRate } from "../mining/learn/gather-answers.js";
import { asCurated, curateSkill, sameRules } from "../skill/curation/curate-skill.js";
import { findRule, findSkill, findSkills, listRules, type SkillChoice } from "../skill/curation/find-rule.js";
import { accept, add, edit, merge, reject, reset } from "../skill/curation/make-decisions.js";
import type { Decision } from "../skill/curation/record-decisions.js";
import type { Skill } from "../skill/skill-schema.js";
import { print, printable, printJson, warn } from "../terminal/output.js";
import { showPath } from "../terminal/show-path.js";
import type { GlobalOptions } from "./options/common.js";
import { warnInSubfolder } from "./options/warn-in-subfolder.js";
import { addCheckCommands } from "./rules/check-rules.js";
import { entryAsJson, explainRule, listAsText } from "./rules/show-rules.js";
import { addWordingOptions, parseWording, type WordingOptions } from "./rules/wording-options.js";

interface Options extends GlobalOptions, SkillChoice, WordingOptions {
  all?: boolean;
  force?: boolean;
  reason?: string;
  into?: string;
  id?: string;
}

const EXAMPLES = `
Decisions go into the skill's curation.yaml, and the skill is rendered again at once.

Examples:
  precedent rules list --skill generated-skills/vllm-omni-review-diffusion
  precedent rules reject some-rule --skill diffusion --reason "The linter checks this."
  precedent rules add "Add a changelog entry for every new flag." --concern documentation`;

export function define(command: Command): void {
  command
    .option(
      "--skill <dir>",
      "a skill's folder, name or category, or a folder of skills (default: the skill that has the rule)",
    )
    .option("--sample", "look among the skills mined from the sample")
    .addHelpText("after", EXAMPLES)
    .hook("preAction", () => {
      if (command.opts().skill === undefined) warnInSubfolder(command.optsWithGlobals());
    });
  const options = (sub: Command) => sub.optsWithGlobals<Options>();
  const deciding = (usage: string, summary: string) =>
    command
      .command(usage)
      .description(summary)
      .option("--force", "replace Markdown that was edited by hand, keeping a copy");

  command
    .command("list")
    .description("list the rules in rank order, and those that wait for acceptance")
    .option("--all", "also the rejected, merged and retired ones")
    .action((_own, sub) => list(options(sub)));
  command
    .command("show <id>")
    .description("explain a rule, its score and its evidence")
    .action((id, _own, sub) => show(id, options(sub)));
  addCheckCommands(command);
  deciding("accept [ids...]", "use a rule that is waiting, or that was rejected")
    .option("--all", "every rule that is waiting")
    .action((ids, own, sub) => decide(options(sub), ids[0], (skill) => accept(skill, ids, own.all)));
  deciding("reject <ids...>", "keep a rule out, even if it comes back in other words")
    .option("--reason <text>", "why, for whoever reads curation.yaml")
    .action((ids, own, sub) => decide(options(sub), ids[0], (skill) => reject(skill, ids, own.reason)));
  addWordingOptions(deciding("edit <id>", "reword a rule, or change its severity or scope")).action((id, own, sub) =>
    decide(options(sub), id, (skill) => edit(skill, id, parseWording(own))),
  );
  deciding("merge <ids...>", "make one rule of several: the first keeps its id and wording")
    .option("--into <id>", "the rule that stays, instead of the first")
    .action((ids, own, sub) => {
      const [kept, ...others] = own.into ? [own.into, ...ids] : ids;
      return decide(options(sub), kept, (skill) => merge(skill, kept, others));
    });
  addWordingOptions(deciding("add [title]", "add a rule of your own"))
    .option("--id <id>", "its id (default: made from the title)")
    .action((first, own, sub) => {
      // Like the other subcommands, this one can be given an id first.
      const id = own.id ?? (own.title === undefined ? undefined : first);
      return decide(options(sub), undefined, (skill) => add(skill, parseWording({ title: first, ...own }), id));
    });
  deciding("reset <ids...>", "forget every decision about a rule").action((ids, _own, sub) =>
    decide(options(sub), ids[0], () => reset(ids)),
  );
  deciding("apply", "render the skill again after you have edited curation.yaml or a template").action((_own, sub) =>
    decide(options(sub), undefined, () => []),
  );
}

function list(options: Options): void {
  const listed = findSkills(options, loadConfig(options.config)).map((stored) => {
    const { skill, warnings } = asCurated(stored);
    if (!sameRules(skill, stored.skill)) warnings.push("curation.yaml has changed. Run precedent rules apply.");
    for (const warning of warnings) warn(`${skill.name}: ${warning}`);
    return {
      skill,
      entries: listRules(skill).filter(({ status }) => options.all || ["active", "pending"].includes(status)),
    };
  });
  if (options.json)
    printJson(listed.flatMap(({ skill, entries }) => entries.map((entry) => entryAsJson(entry, skill))));
  else print(listed.map(({ skill, entries }) => listAsText(entries, skill)).join("\n\n"));
}

function show(id: string, options: Options): void {
  const config = loadConfig(options.config);
  const { skill } = asCurated(findSkill(options, config, id));
  const entry = findRule(skill, id);
  const findings = storedRate(options.db ?? config.db, skill, entry.rule.id);
  if (options.json) printJson({ ...entryAsJson(entry, skill), ...entry.rule, findings });
  else print(explainRule(entry, skill, findings));
}

const DONE = {
  accept: "Accepted",
  reject: "Rejected",
  edit: "Edited",
  merge: "Merged into",
  add: "Added",
  reset: "Reset",
};

async function decide(options: Options, id: string | undefined, choose: (skill: Skill) => Decision[]): Promise<void> {
  const config = loadConfig(options.config);
  const { dir } = findSkill(options, config, id);
  const checked = (skill: Skill) => {
    if (skill.settings?.configKeys.includes("templates") && config.file === undefined) {
      throw new InputError(`${skill.name} is rendered with your own templates. Name their config with --config.`);
    }
    return choose(skill);
  };
  const { skill, decisions, written, warnings } = await curateSkill(dir, checked, {
    ...options,
    templates: config.templates,
  });
  for (const warning of warnings) warn(warning);

  const done = decisions.map((decision) => ({
    verb: decision.verb,
    id: "rule" in decision ? decision.rule.id : decision.id,
  }));
  if (options.json) {
    printJson({ skill: skill.name, dir, decisions: done, written, ruleCount: skill.rules.length, warnings });
    return;
  }
  const outcome = written.length > 0 ? `Updated ${showPath(dir)}.` : `${showPath(dir)} is up to date.`;
  print(printable([...done.map(({ verb, id }) => `${DONE[verb]} ${id}.`), outcome].join("\n")));
}
