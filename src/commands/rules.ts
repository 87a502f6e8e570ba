import type { Command } from "commander";
import { mergedVersions } from "../change/target/merged-versions.js";
import { distinctBy } from "../collections.js";
import { loadConfig } from "../config/load-config.js";
import { InputError } from "../errors.js";
import { keepCommittable } from "../init/keep-committable.js";
import { storedRate } from "../mining/learn/rate-findings.js";
import { quoteEvidence } from "../mining/quote-evidence.js";
import { describeCheck } from "../review/describe-check.js";
import { asCurated, sameRules } from "../skill/curation/curate-skill.js";
import { findRule, listRules, listSilenced } from "../skill/curation/find-rule.js";
import {
  findPlace,
  findSkill,
  findSkills,
  refuseEmpty,
  type SkillChoice,
  type SkillPlace,
} from "../skill/curation/find-skills.js";
import { orders, type QuoteComment } from "../skill/curation/make-decisions.js";
import type { Order } from "../skill/curation/place-decisions.js";
import { isCheckId } from "../skill/curation/silence.js";
import { curateSkills } from "../skill/curation/write-decisions.js";
import { isUnwritten } from "../skill/describe-rule.js";
import { skillFiles } from "../skill/plan-files.js";
import { print, printJson, warn } from "../terminal/output.js";
import type { GlobalOptions } from "./options/common.js";
import { warnInSubfolder } from "./options/warn-in-subfolder.js";
import { addCheckCommands } from "./rules/check-rules.js";
import { readOrders } from "./rules/read-orders.js";
import { resultAsJson, resultAsText } from "./rules/report-decisions.js";
import { entryAsJson, explainRule, listAsText } from "./rules/show-rules.js";
import { addWordingOptions, parseWording, type WordingOptions } from "./rules/wording-options.js";

interface Options extends GlobalOptions, SkillChoice, WordingOptions {
  all?: boolean;
  unwritten?: boolean;
  force?: boolean;
  reason?: string;
  into?: string;
  id?: string;
}

const EXAMPLES = `
A decision goes into the skill's curation.yaml, and the skill is rendered again at once. Without --skill, one about a
rule that several skills have goes into the curation.yaml of their folder, and covers them all.

Examples:
  precedent rules list --skill generated-skills/vllm-omni-review-diffusion
  precedent rules reject some-rule --skill diffusion --reason "The linter checks this."
  precedent rules reject similar-feedback lens/performance
  precedent rules add "Add a changelog entry for every new flag." --concern documentation`;

export function define(command: Command): void {
  command
    .option(
      "--skill <dir>",
      "a skill's folder, name or category, or a folder of skills (default: every skill that has the rule)",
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
      .option("--everywhere", "decide for every skill of the folder, also those that are mined later")
      .option("--shared", "decide in the file that the folder's curation.yaml extends")
      .option("--force", "replace Markdown that was edited by hand, keeping a copy");

  command
    .command("list")
    .description("list the rules in rank order, the lessons, and those that wait for acceptance")
    .option("--all", "also the rejected, merged and retired ones")
    .option("--unwritten", "only the conventions that none of the project's guides state")
    .action((_own, sub) => list(options(sub)));
  command
    .command("show <id>")
    .description("explain a rule, its score and its evidence")
    .action((id, _own, sub) => show(id, options(sub)));
  addCheckCommands(command);
  deciding("accept [ids...]", "use a rule that is waiting, or that was rejected")
    .option("--all", "every rule that is waiting")
    .action((ids: string[], own, sub) => {
      if (ids.length === 0 && !own.all) throw new InputError("Name a rule, or accept every waiting one with --all.");
      return decide(options(sub), () => [...ids.map(orders.accept), ...(own.all ? [orders.acceptWaiting()] : [])]);
    });
  deciding(
    "reject <ids...>",
    "silence a rule, even if it comes back in other words, or any other id that a review prints",
  )
    .option("--reason <text>", "why, for whoever reads curation.yaml")
    .action((ids: string[], own, sub) =>
      decide(options(sub), () => distinctBy(ids, (id) => id.toLowerCase()).map((id) => orders.reject(id, own.reason))),
    );
  addWordingOptions(deciding("edit <id>", "reword a rule, or change its severity or scope")).action((id, own, sub) =>
    decide(options(sub), () => [orders.edit(id, parseWording(own))]),
  );
  deciding("merge <ids...>", "make one rule of several: the first keeps its id and wording")
    .option("--into <id>", "the rule that stays, instead of the first")
    .action((ids, own, sub) => {
      const [kept, ...others] = own.into ? [own.into, ...ids] : ids;
      return decide(options(sub), () => [orders.merge(kept, others)]);
    });
  addWordingOptions(deciding("add [title]", "add a rule of your own"))
    .option("--id <id>", "its id (default: made from the title)")
    .action((first, own, sub) => {
      // Like the other subcommands, this one can be given an id first.
      const id = own.id ?? (own.title === undefined ? undefined : first);
      return decide(options(sub), () => [orders.add(parseWording({ title: first, ...own }), id)]);
    });
  deciding("drop <id> <comments...>", "take comments, named by address or id, out of a rule's evidence").action(
    (id, comments, _own, sub) => decide(options(sub), () => [orders.drop(id, comments)]),
  );
  deciding("pin <id> <comment>", "make a comment of its evidence the rule's example")
    .option("--quote <text>", "the words to show (default: the comment's own)")
    .action((id, comment, own, sub) =>
      decide(options(sub), (_place, quote) => [orders.pin(id, comment, own.quote ?? quote)]),
    );
  deciding("reset <ids...>", "forget every decision about a rule, and delete one that you added").action(
    (ids: string[], _own, sub) => decide(options(sub), () => ids.map(orders.reset)),
  );
  deciding(
    "apply [file]",
    "render again after an edit or a merge, with the decisions in a file, or on stdin for -",
  ).action((file, _own, sub) =>
    decide({ ...options(sub), mend: true }, (place, quote) =>
      file === undefined ? [] : readOrders(file, place, quote),
    ),
  );
}

function list(options: Options): void {
  const listed = findSkills(options, loadConfig(options.config)).map((stored) => {
    const { skill, warnings } = asCurated(stored);
    if (!sameRules(skill, stored.skill)) warnings.push("curation.yaml has changed. Run precedent rules apply.");
    for (const warning of warnings) warn(`${skill.name}: ${warning}`);
    const entries = options.all
      ? [...listRules(skill), ...listSilenced(skill)]
      : listRules(skill).filter(({ status }) => ["active", "pending"].includes(status));
    if (!options.unwritten) return { skill, entries };
    if (entries.every(({ rule }) => rule.statedIn === undefined)) {
      warn(`${skill.name} was not compared with the project's guides. Mine it in a clone, or with --checkout.`);
    }
    return { skill, entries: entries.filter(({ rule }) => isUnwritten(rule)) };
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

async function decide(
  options: Options & { mend?: boolean },
  ask: (place: SkillPlace, quote: QuoteComment) => Order[] | Promise<Order[]>,
): Promise<void> {
  const config = loadConfig(options.config);
  const place = findPlace(options, config);
  const asked = await ask(place, (comment, rule) => quoteEvidence(options.db ?? config.db, comment, rule));
  // What is built into the review can be rejected before any skill is mined.
  if (options.sample || !asked.some(({ id }) => id !== undefined && isCheckId(id))) refuseEmpty(place, options);
  const result = await curateSkills(place, asked, {
    ...options,
    templates: config.templates,
    lacksConfig: config.file === undefined,
    mend: options.mend ? mergedVersions : undefined,
    describeCheck: (id, skills) => describeCheck(id, skills, config),
  });
  for (const warning of result.warnings) warn(warning);
  if (!options.sample)
    await keepCommittable([...new Set([...result.files, ...(options.mend ? place.dirs.flatMap(skillFiles) : [])])]);
  if (options.json) printJson(resultAsJson(result));
  else print(resultAsText(result, place.dirs));
}
