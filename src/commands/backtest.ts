import type { Command } from "commander";
import type { Backtest } from "../backtest/backtest-schema.js";
import { renderBacktest } from "../backtest/render-backtest.js";
import { runBacktest } from "../backtest/run-backtest.js";
import { patchesInFolder } from "../backtest/trial/read-patches.js";
import type { Config } from "../config/config-schema.js";
import { forSample, loadConfig } from "../config/load-config.js";
import { type Category, resolveCategory } from "../config/resolve-category.js";
import { InputError } from "../errors.js";
import { describeUsage } from "../llm/describe-usage.js";
import { chooseRepos } from "../mining/evolve/choose-repos.js";
import { packsOf } from "../mining/evolve/draft-skill.js";
import { nameSkill } from "../skill/name-skill.js";
import { readSkill } from "../skill/read-skill.js";
import type { Store } from "../store/open-store.js";
import { storedHistory } from "../store/stored-history.js";
import { note, print, printJson } from "../terminal/output.js";
import { startProgress } from "../terminal/progress.js";
import { addBacktestOptions, type BacktestOptions } from "./backtest/backtest-options.js";
import { openModels } from "./backtest/open-models.js";
import { prepareTrial } from "./backtest/prepare-trial.js";
import { openHistory } from "./options/open-history.js";

const EXAMPLES = `
Examples:
  precedent backtest --sample
  precedent backtest --category quantization --split 2025-10-01
  precedent backtest --review --brief --clone . --llm handoff
  precedent backtest --json > backtest.json && precedent report --backtest backtest.json`;

export function define(command: Command): void {
  addBacktestOptions(command)
    .addHelpText("after", EXAMPLES)
    .action(() => backtest(command.optsWithGlobals()));
}

async function backtest(options: BacktestOptions): Promise<void> {
  const config = loadConfig(options.config);
  const categories = (options.category ?? ["all"]).map((text) => resolveCategory(text, config.categories));
  const keepsAnswers = (options.llm ?? config.llm.backend) !== "none";
  const store = await openHistory(options, keepsAnswers ? "write" : "read");
  let results: Backtest[];
  try {
    results = await testCategories(categories, store, options.sample ? forSample(config) : config, options);
  } finally {
    store.close();
  }
  if (options.json) printJson(results.length === 1 ? results[0] : results);
  else print(results.map(renderBacktest).join("\n\n"));
}

async function testCategories(categories: Category[], store: Store, config: Config, options: BacktestOptions) {
  const repos = chooseRepos(options.repo, config, store);
  const history = storedHistory(store, repos);
  if (history.pulls.length === 0) {
    throw new InputError(`The database holds nothing of ${repos.join(" or ")}. Sync or import it, or choose --repo.`);
  }
  const patches = options.patches === undefined ? undefined : patchesInFolder(options.patches);
  const settings = { ...config.mining, packs: packsOf(config) };
  const skill = options.skill === undefined ? undefined : readSkill(options.skill);
  const models = await openModels(options, config, store);
  const progress = startProgress();
  try {
    const shared = {
      settings,
      skill,
      patches,
      sample: options.sample,
      split: options.split,
      onProgress: progress.update,
    };
    const model = models.get("mining");
    const review = options.review
      ? await prepareTrial(options, { config, store, history, models, patches })
      : undefined;
    const results: Backtest[] = [];
    for (const category of categories) {
      const name = nameSkill(repos, category.name);
      results.push(await runBacktest(history, { ...shared, name, category, model, review }));
    }
    return results;
  } finally {
    progress.stop();
    for (const [role, model] of models) {
      const usage = model.usage();
      if (usage.calls + usage.cached > 0) note(`Model use, ${role}: ${describeUsage(usage)}.`);
    }
  }
}
