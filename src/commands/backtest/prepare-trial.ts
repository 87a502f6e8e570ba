import { resolve } from "node:path";
import type { BacktestRequest } from "../../backtest/run-backtest.js";
import { choosePulls } from "../../backtest/trial/choose-pulls.js";
import { parsePullList } from "../../backtest/trial/parse-pull-list.js";
import type { PatchSource } from "../../backtest/trial/read-patches.js";
import {
  finalPatches,
  type RevisionSource,
  revisionsInClone,
  revisionsOnGitHub,
} from "../../backtest/trial/read-revisions.js";
import { briefArm, reviewArm } from "../../backtest/trial/review-arms.js";
import { runTrial } from "../../backtest/trial/run-trial.js";
import type { Config } from "../../config/config-schema.js";
import { InputError } from "../../errors.js";
import { readText } from "../../files/read-text.js";
import type { Model } from "../../llm/model.js";
import { parseLens } from "../../review/model/load-lenses.js";
import type { Store } from "../../store/open-store.js";
import type { History } from "../../store/stored-history.js";
import { readInput } from "../options/read-input.js";
import type { BacktestOptions } from "./backtest-options.js";
import type { ModelRole } from "./open-models.js";

interface Means {
  config: Config;
  store: Store;
  history: History;
  models: Map<ModelRole, Model>;
  patches: PatchSource | undefined;
}

const USUAL_PULLS = 20;

/** What `--review` does once the skill is mined. It refuses now what would fail then. */
export async function prepareTrial(options: BacktestOptions, means: Means): Promise<BacktestRequest["review"]> {
  const { config, store, history, models } = means;
  const [aided, unaided, judge] = [models.get("with-skill"), models.get("without-skill"), models.get("judge")];
  if (!aided || !unaided || !judge) throw new InputError("--review needs a model. Add --llm, such as --llm handoff.");
  const revisions = await revisionsFor(options, means);
  const named =
    options.pulls === undefined
      ? undefined
      : parsePullList(await readInput(options.pulls), options.pulls, history.pulls);
  const lensFiles = config.review.lenses.map((name) => resolve(config.root, name));
  const ownLenses = lensFiles.map((file) => parseLens(readText(file), file));
  const { maxFindings, brief: throughBrief = false } = options;
  const setup = { settings: config.review, templates: config.templates, ownLenses, maxFindings };
  const arm = throughBrief ? briefArm : reviewArm;

  return async (skill, later, split) => {
    const limits = { pulls: options.reviewPulls ?? named?.length ?? USUAL_PULLS, lines: options.reviewLines, split };
    const pulls = await choosePulls(named ?? later, history, revisions, limits);
    if (pulls.chosen.length === 0) {
      const reasons = [...new Set(pulls.skipped.map(({ reason }) => reason))].join("; ");
      throw new InputError(`No later pull can be reviewed (${reasons}). Check --clone, --patches and --review-lines.`);
    }
    const similar = { repos: skill.sources.map(({ repo }) => repo), before: split };
    return runTrial(pulls, {
      withSkill: arm(aided, setup, { skills: [skill], store, similar }),
      withoutSkill: arm(unaided, setup, { skills: [] }),
      judge,
      maxFindings,
      throughBrief,
    });
  };
}

async function revisionsFor(options: BacktestOptions, { patches }: Means): Promise<RevisionSource> {
  if (options.clone !== undefined) return revisionsInClone(options.clone);
  if (patches) return finalPatches(patches);
  if (!options.offline && !options.sample) return revisionsOnGitHub(options);
  throw new InputError(
    "--review needs the pulls' code, and may not ask GitHub for it. Add --patches DIR or --clone DIR.",
  );
}
