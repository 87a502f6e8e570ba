import { existsSync } from "node:fs";
import { type Command, Option } from "commander";
import type { Change } from "../../change/change.js";
import { editsTo } from "../../change/trusted-text.js";
import type { Config } from "../../config/config-schema.js";
import { InputError } from "../../errors.js";
import { passesFor } from "../../review/model/mode-passes.js";
import { readOwnLenses } from "../../review/open-trusted.js";
import type { Pass } from "../../review/pass.js";
import type { Mode } from "../../review/review.js";
import { openAnswerStore, type Store } from "../../store/open-store.js";
import { note } from "../../terminal/output.js";
import { type GlobalOptions, repeated } from "../options/common.js";
import { addModelOptions, handoffFolder, type ModelOptions, openModel, reportUsage } from "../options/model.js";

export interface ModeOptions extends ModelOptions, GlobalOptions {
  mode?: Mode;
  sample?: boolean;
  checks?: boolean;
  gates?: boolean;
  explain?: boolean;
  style?: boolean;
  lens?: string[];
}

export function addModeOptions(command: Command): Command {
  const judging = ["checks", "gates", "style", "lens"];
  const options = [
    new Option("--checks", "run the configured checks that the changed paths select"),
    new Option("--gates", "run the configured gates, as deep does unless the target is a pull request"),
    new Option("--no-gates", "leave out deep's gates"),
    new Option("--lens <name>", "have the model apply only this lens (repeatable)").argParser(repeated(String)),
    new Option("--style", "keep the model's findings of pure style"),
    new Option("--explain", "only explain the change, and judge nothing").conflicts(judging),
  ];
  for (const option of options) command.addOption(option.helpGroup("Mode options:"));
  return addModelOptions(command);
}

/** None for a standard review with no model. */
export async function modePasses(options: ModeOptions, config: Config, change: Change): Promise<Pass[]> {
  const { mode = "standard", gates, checks, explain, style = config.review.style } = options;
  const backend = options.llm ?? config.llm.backend;
  const asksModel = backend !== "none";
  if (!asksModel && (options.lens || options.style)) {
    throw new InputError(`${options.lens ? "--lens" : "--style"} is for a model's review. Add --llm, or leave it out.`);
  }
  const { templates } = config;
  const cache = asksModel ? openCache(options, config, change) : undefined;
  const model = await openModel(options, config, cache);
  if (!model && mode === "standard" && !gates && !checks && !explain) return [];

  let passes: Pass[];
  if (explain) {
    const { explainPass } = await import("../../review/model/explain-pass.js");
    passes = [explainPass({ model, templates, lookUpRounds: config.review.lookUpRounds })];
  } else {
    const ownLenses = await readOwnLenses(config, change);
    const settings = { ...config.review, style };
    passes = passesFor({
      mode,
      model,
      settings,
      ownLenses,
      onlyLenses: options.lens,
      gates,
      checks,
      templates,
      handoffDir: backend === "handoff" ? handoffFolder(options, config) : undefined,
      onNote: note,
    });
  }
  const finish = () => {
    reportUsage(model);
    cache?.close();
  };
  return passes.map((pass) =>
    pass.usesModel ? { ...pass, run: (context) => Promise.resolve(pass.run(context)).finally(finish) } : pass,
  );
}

/** A review makes no database, and takes no answers from one that came with the change. */
function openCache(options: ModeOptions, config: Config, change: Change): Store | undefined {
  const file = options.db ?? config.db;
  if (options.sample || !existsSync(file) || editsTo(change, file).length > 0) return undefined;
  return openAnswerStore(file);
}
