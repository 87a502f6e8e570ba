import { existsSync } from "node:fs";
import type { Config } from "../../config/config-schema.js";
import { openGitHub } from "../../github/client/open-github.js";
import type { Model } from "../../llm/model.js";
import { type Recipe, skillDrafter } from "../../mining/evolve/draft-skill.js";
import type { SkillDraft } from "../../mining/evolve/evolve-skill.js";
import { refuseThinner } from "../../mining/evolve/refuse-thinner.js";
import { openStore, type Store } from "../../store/open-store.js";
import { startProgress } from "../../terminal/progress.js";
import { openModel, reportUsage } from "../options/model.js";
import { databaseFile, openHistory } from "../options/open-history.js";
import { checkoutFolders, type MiningOptions } from "./mining-options.js";

interface Options extends MiningOptions {
  check?: boolean;
  /** Show no progress. */
  quiet?: boolean;
}

export interface Mining {
  draft(recipe: Recipe): Promise<SkillDraft>;
  /** Says what the models were asked, and returns it. Call it in a `finally`. */
  finish(): ReturnType<Model["usage"]>[];
}

/** Skills that use the same model share it, and so its budget. */
export function startMining(store: Store, config: Config, options: Options): Mining {
  const checkouts = checkoutFolders(options, config);
  const cwd = checkouts.length > 0 ? undefined : process.cwd();
  const draftSkill = skillDrafter(store, config, { dryRun: options.check, cwd, checkouts });
  const models = new Map<string, Model | undefined>();

  async function modelFor({ settings: { llm } }: Recipe): Promise<Model | undefined> {
    const key = JSON.stringify(llm ?? null);
    const chosen = llm && { llm: llm.backend, model: llm.model, recordedUrl: llm.url };
    if (!models.has(key)) models.set(key, await openModel({ ...options, ...chosen }, config, store));
    return models.get(key);
  }

  return {
    async draft(recipe) {
      if (!options.force) refuseThinner(store, recipe);
      const progress = startProgress();
      const onProgress = (status: string) => options.quiet || progress.update(`${recipe.category.name}: ${status}`);
      try {
        return await draftSkill(recipe, { model: await modelFor(recipe), onProgress });
      } finally {
        progress.stop();
      }
    },
    finish() {
      const used = [...models.values()].filter((model) => model !== undefined);
      for (const model of used) reportUsage(model);
      return used.map((model) => model.usage());
    },
  };
}

/** Makes a database only where a login can fill it: an empty one would silence other commands' advice on getting one. */
export async function openForMining(options: MiningOptions & { sample?: boolean }): Promise<Store> {
  if (options.offline || options.sample) return openHistory(options, "write");
  const file = await databaseFile(options);
  if (existsSync(file)) return openStore(file, "create");
  const { loggedIn } = await openGitHub(options);
  return openStore(loggedIn ? file : ":memory:", "create");
}
