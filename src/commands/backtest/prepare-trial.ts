import { resolve } from "node:path";
import type { BacktestRequest } from "../../backtest/run-backtest.js";
import { choosePulls } from "../../backtest/trial/choose-pulls.js";
import { patchesOnGitHub } from "../../backtest/trial/fetch-patches.js";
import type { PatchSource } from "../../backtest/trial/read-patches.js";
import { reviewArm } from "../../backtest/trial/review-arms.js";
import { runTrial } from "../../backtest/trial/run-trial.js";
import type { Config } from "../../config/config-schema.js";
import { InputError } from "../../errors.js";
import { readText } from "../../files/read-text.js";
import type { Model } from "../../llm/model.js";
import { parseLens } from "../../review/model/load-lenses.js";
import type { Store } from "../../store/open-store.js";
import type { BacktestOptions } from "./backtest-options.js";
import type { ModelRole } from "./open-models.js";

interface Means {
  config: Config;
  store: Store;
  models: Map<ModelRole, Model>;
  patches: PatchSource | undefined;
}

/** What `--review` does once the skill is mined. It refuses now what would fail then. */
export function prepareTrial(
  options: BacktestOptions,
  { config, store, models, patches }: Means,
): BacktestRequest["review"] {
  const [aided, unaided, judge] = [models.get("with-skill"), models.get("without-skill"), models.get("judge")];
  if (!aided || !unaided || !judge) throw new InputError("--review needs a model. Add --llm, such as --llm handoff.");
  if (!patches && (options.offline || options.sample)) {
    throw new InputError("--review needs the pulls' patches, and may not ask GitHub for them. Add --patches DIR.");
  }
  const lensFiles = config.review.lenses.map((name) => resolve(config.root, name));
  const ownLenses = lensFiles.map((file) => parseLens(readText(file), file));
  const setup = { settings: config.review, templates: config.templates, ownLenses };

  return async (skill, later, split) => {
    const limits = { pulls: options.reviewPulls, lines: options.reviewLines };
    const pulls = await choosePulls(later, patches ?? patchesOnGitHub(options), limits);
    if (pulls.chosen.length === 0) {
      const reasons = [...new Set(pulls.skipped.map(({ reason }) => reason))].join("; ");
      throw new InputError(`No later pull can be reviewed (${reasons}). Check --patches and --review-lines.`);
    }
    const similar = { repos: skill.sources.map(({ repo }) => repo), before: split };
    return runTrial(pulls, {
      withSkill: reviewArm(aided, setup, { skills: [skill], store, similar }),
      withoutSkill: reviewArm(unaided, setup, { skills: [] }),
      judge,
    });
  };
}
