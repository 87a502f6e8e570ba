import { join } from "node:path";
import type { Command } from "commander";
import { distinctBy } from "../collections.js";
import type { Config } from "../config/config-schema.js";
import { forSample, loadConfig } from "../config/load-config.js";
import { type Category, resolveCategory } from "../config/resolve-category.js";
import { asExpected, InputError } from "../errors.js";
import { syncForMining } from "../github/sync-for-mining.js";
import { keepCommittable } from "../init/keep-committable.js";
import { AnswersPending } from "../llm/failures.js";
import { chooseRepos } from "../mining/evolve/choose-repos.js";
import { estimateDraft, type Recipe } from "../mining/evolve/draft-skill.js";
import { type PlanOptions, planSkill, type SkillPlan, writeSkill } from "../mining/evolve/plan-skill.js";
import { chooseModel, recordSettings } from "../mining/evolve/record-settings.js";
import { nameSkill } from "../skill/name-skill.js";
import { skillFiles } from "../skill/plan-files.js";
import type { Store } from "../store/open-store.js";
import { canAsk } from "../terminal/ask.js";
import { note, print, printJson, warn } from "../terminal/output.js";
import { confirmRules } from "./mine/confirm-rules.js";
import { addMiningOptions, type MiningOptions, outFolder, planOptions } from "./mine/mining-options.js";
import { type Mining, openForMining, startMining } from "./mine/start-mining.js";
import { summaryAsJson, summaryAsText } from "./mine/summarise-skill.js";
import { categoryOption, repoOption, sampleOption, sinceOption, untilOption } from "./options/common.js";
import { offerModel } from "./options/offer-model.js";

interface Options extends MiningOptions {
  category?: string[];
  repo?: string[];
  sample?: boolean;
  since?: string;
  until?: string;
  yes?: boolean;
}

const EXAMPLES = `
Examples:
  precedent mine --sample --category diffusion
  precedent mine --category diffusion --category tts
  precedent mine --repo OWNER/NAME --category "cache eviction" --since 2025 --offline`;

export function define(command: Command): void {
  command
    .addOption(categoryOption())
    .addOption(repoOption())
    .addOption(sampleOption())
    .addOption(sinceOption("only pulls merged since this date"))
    .addOption(untilOption("only pulls merged, and comments written, until this date"))
    .option("-y, --yes", "ask nothing: keep the top rules, and use a model only if one is named")
    .option("--force", "mine even from a thinner database, and replace hand edits, keeping a copy");
  addMiningOptions(command)
    .addHelpText("after", EXAMPLES)
    .action(() => mine(command.optsWithGlobals()));
}

async function mine(options: Options): Promise<void> {
  const config = options.sample ? forSample(loadConfig(options.config)) : loadConfig(options.config);
  const named = options.category ?? (config.refresh.categories.length > 0 ? config.refresh.categories : ["all"]);
  const categories = distinctBy(
    named.map((text) => resolveCategory(text, config.categories)),
    ({ name }) => name,
  );
  const planning = await planOptions(options, config);
  const store = await openForMining(options);
  try {
    const recipes = await prepareRecipes(store, categories, config, options);
    await mineAll(recipes, startMining(store, config, options), planning, options);
  } finally {
    store.close();
  }
}

async function prepareRecipes(
  store: Store,
  categories: Category[],
  config: Config,
  options: Options,
): Promise<Recipe[]> {
  const { since = config.refresh.since, until, sample = false } = options;
  if (since && until && since > until) throw new InputError("--since is later than --until. Swap them.");
  const out = outFolder(options, config);
  const asked = chooseRepos(options.repo, config, store);
  let repos = asked;
  if (!options.offline && !sample) {
    const { pulls, apiUrl, wait } = options;
    ({ repos } = await syncForMining(store, {
      repos,
      categories,
      since,
      until,
      pulls,
      apiUrl,
      wait,
      settings: config.sync,
    }));
  }
  const recipesWith = (llm: Options["llm"]) =>
    categories.map((category) => ({
      dir: join(out, nameSkill(asked, category.name)),
      category,
      sample,
      settings: recordSettings(
        { repos, since, until, llm: chooseModel({ ...options, llm }, config) },
        category,
        config,
      ),
    }));
  const accepted = await offerModel({
    options,
    config,
    store,
    estimate: (model) => recipesWith("none").map((recipe) => estimateDraft(store, config, recipe, model)),
    question: (backend) => `Mine with ${backend}?`,
  });
  return recipesWith(accepted ?? options.llm);
}

/** A category that fails does not stop the others, so that one round of handoff holds the tasks of them all. */
async function mineAll(recipes: Recipe[], mining: Mining, planning: PlanOptions, options: Options): Promise<void> {
  const skills: ReturnType<typeof summaryAsJson>[] = [];
  const failed: { category: string; error: string; tasks?: string[] }[] = [];
  let usage: ReturnType<Mining["finish"]>;
  try {
    for (const recipe of recipes) {
      try {
        const plan = await mineOne(recipe, mining, planning, options);
        if (!options.json) print(`${skills.length > 0 ? "\n" : ""}${summaryAsText(recipe.dir, plan, options.out)}`);
        skills.push(summaryAsJson(recipe.dir, plan));
      } catch (error) {
        const expected = asExpected(error);
        if (!expected) throw error;
        note(`${expected.label}: ${recipes.length > 1 ? `${recipe.category.name}: ` : ""}${expected.message}`);
        const tasks = error instanceof AnswersPending ? error.tasks : undefined;
        failed.push({ category: recipe.category.name, error: expected.message, tasks });
        process.exitCode = Math.max(Number(process.exitCode ?? 0), expected.exitCode);
      }
    }
  } finally {
    usage = mining.finish();
  }
  if (options.json) printJson({ skills, failed, usage: usage[0] });
}

async function mineOne(recipe: Recipe, mining: Mining, planning: PlanOptions, options: Options): Promise<SkillPlan> {
  const draft = await mining.draft(recipe);
  for (const warning of draft.skill.warnings) warn(warning);
  for (const line of draft.notes ?? []) note(line);
  const asks = !options.yes && !options.json && canAsk();
  const decisions = asks ? await confirmRules(planSkill(recipe.dir, draft, planning).skill) : [];
  const plan = await writeSkill(recipe.dir, draft, { ...planning, decisions });
  for (const warning of plan.warnings) warn(warning);
  if (!recipe.sample) await keepCommittable(skillFiles(recipe.dir));
  return plan;
}
