import { join, resolve } from "node:path";
import type { Config } from "../../config/config-schema.js";
import type { Model } from "../../llm/model.js";
import type { Store } from "../../store/open-store.js";
import { openModel } from "../options/model.js";
import type { BacktestOptions } from "./backtest-options.js";

export type ModelRole = "mining" | "with-skill" | "without-skill" | "judge";

/**
 * One model for each role, with its own count of cost and an equal part of the budget. Under handoff each has a folder
 * of its own, so that nobody need see both reviews, or a review and the comments that it is judged by.
 */
export async function openModels(
  options: BacktestOptions,
  config: Config,
  store: Store,
): Promise<Map<ModelRole, Model>> {
  const roles: ModelRole[] = options.review ? ["with-skill", "without-skill", "judge"] : [];
  if (options.modelMining && options.skill === undefined) roles.push("mining");
  const budget = options.llmBudget ?? config.llm.budget;
  const folder = options.handoffDir ?? resolve(config.root, config.llm.handoffDir);
  const handoff = (options.llm ?? config.llm.backend) === "handoff";

  const models = new Map<ModelRole, Model>();
  for (const role of roles) {
    const own = { ...options, handoffDir: join(folder, role), llmBudget: budget && Math.ceil(budget / roles.length) };
    // Handoff's answers stay in their files, and reading them there again keeps an arm's cost whole on the last run.
    const model = await (role === "mining"
      ? openModel(own, config, store)
      : openModel(own, config, handoff ? undefined : store, role));
    if (model) models.set(role, model);
  }
  return models;
}
