import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { Command } from "commander";
import type { Config } from "../../config/config-schema.js";
import { InputError } from "../../errors.js";
import type { PlanOptions } from "../../mining/evolve/plan-skill.js";
import { readCheckout } from "../../mining/evolve/read-checkout.js";
import { showPath } from "../../terminal/show-path.js";
import { type GlobalOptions, repeated } from "../options/common.js";
import { addGitHubOptions, type GitHubOptions, pullsOption } from "../options/github.js";
import { addModelOptions, type ModelOptions } from "../options/model.js";

/** What `mine` and `refresh` both take. */
export interface MiningOptions extends GlobalOptions, GitHubOptions, ModelOptions {
  offline?: boolean;
  out?: string;
  pulls?: number;
  checkout?: string[];
  fresh?: boolean;
  force?: boolean;
}

export function addMiningOptions(command: Command): Command {
  command
    .option("--offline", "use what is stored, and keep off GitHub")
    .option("--out <dir>", "the folder that holds the skills (default: generated-skills)")
    .option(
      "--checkout <dir>",
      "check rules against this checkout (repeatable; default: the current folder, if it is a clone)",
      repeated(String),
    )
    .option("--fresh", "take today's wording and order; keep only ids and decisions from the previous skill")
    .addOption(pullsOption());
  return addModelOptions(addGitHubOptions(command));
}

export function outFolder({ out }: MiningOptions, config: Config): string {
  if (out?.trim() === "") throw new InputError("The output folder's path is empty. Give --out a folder.");
  const folder = out === undefined ? config.out : resolve(out);
  if (existsSync(folder) && !statSync(folder).isDirectory()) {
    throw new InputError(`${showPath(folder)} is a file, not a folder. Give --out a folder.`);
  }
  return folder;
}

export function checkoutFolders(options: MiningOptions, config: Config): string[] {
  return options.checkout ?? config.refresh.checkouts.map((dir) => resolve(config.root, dir));
}

export async function planOptions(options: MiningOptions, config: Config): Promise<PlanOptions> {
  return {
    checkouts: await Promise.all(checkoutFolders(options, config).map(readCheckout)),
    templates: config.templates,
    requireAcceptance: config.refresh.requireAcceptance,
    fresh: options.fresh,
    force: options.force,
  };
}
