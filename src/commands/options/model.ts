import { resolve } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { Config } from "../../config/config-schema.js";
import { InputError } from "../../errors.js";
import { packageFile } from "../../files/package-file.js";
import { describeUsage } from "../../llm/describe-usage.js";
import { strayPrompts } from "../../llm/find-overrides.js";
import { guardKey } from "../../llm/guard-key.js";
import type { Model } from "../../llm/model.js";
import { openBackend } from "../../llm/open-backend.js";
import { storedAnswers } from "../../store/answers.js";
import type { Store } from "../../store/open-store.js";
import { note, warn } from "../../terminal/output.js";
import { startProgress } from "../../terminal/progress.js";
import { showPath } from "../../terminal/show-path.js";
import { BACKENDS, type BackendName } from "../../vocabulary.js";
import { positiveInteger } from "./common.js";

export interface ModelOptions {
  llm?: BackendName;
  llmUrl?: string;
  /** The server that a skill was mined with. */
  recordedUrl?: string;
  model?: string;
  verifierModel?: string;
  llmContext?: number;
  llmBudget?: number;
  llmConcurrency?: number;
  handoffDir?: string;
}

/** Below this, the instructions leave no room for the material. */
const MIN_CONTEXT_TOKENS = 4096;

function backendName(text: string): BackendName {
  const name = BACKENDS.find((backend) => backend === text.trim().toLowerCase());
  if (!name) throw new InvalidArgumentError(`Choose one of ${BACKENDS.join(", ")}.`);
  return name;
}

export function addModelOptions(command: Command): Command {
  const number = (flags: string, description: string) => new Option(flags, description).argParser(positiveInteger);
  const options = [
    new Option("--llm <backend>", `${BACKENDS.join(", ")} (default: none, so nothing goes to a model)`).argParser(
      backendName,
    ),
    new Option("--llm-url <url>", "the server, such as http://localhost:11434/v1"),
    new Option("--model <name>", "the model"),
    new Option("--verifier-model <name>", "a stronger model for judging findings"),
    number("--llm-context <tokens>", "the model's context, to which batches are fitted"),
    number("--llm-budget <tokens>", "stop before using more tokens than this"),
    number("--llm-concurrency <calls>", "how many calls run at once"),
    new Option("--handoff-dir <folder>", "where handoff writes its tasks (default: .precedent/handoff)"),
  ];
  for (const option of options) command.addOption(option.helpGroup("Model options:"));
  return command;
}

/**
 * Undefined for `--llm none`, which loads no SDK. A writable store keeps the answers for later runs. Models with different
 * `scope`s share no stored answer, so that their costs can be compared.
 */
export async function openModel(
  options: ModelOptions,
  config: Config,
  store?: Store,
  scope?: string,
): Promise<Model | undefined> {
  const backend = options.llm ?? config.llm.backend;
  if (backend === "none") {
    if (options.llm === undefined && (options.model ?? options.llmUrl ?? options.verifierModel) !== undefined) {
      throw new InputError("A model is named, but no back end. Add --llm, such as --llm openai-compatible.");
    }
    return undefined;
  }
  // A server and its models that are configured for one back end mean nothing to another.
  const configured = [backend, "none"].includes(config.llm.backend) ? config.llm : undefined;
  const settings = {
    ...config.llm,
    backend,
    url: options.llmUrl ?? options.recordedUrl ?? configured?.url,
    model: options.model ?? configured?.model,
    verifierModel: options.verifierModel ?? configured?.verifierModel,
    contextTokens: options.llmContext ?? configured?.contextTokens,
    answerTokens: configured?.answerTokens,
    budget: options.llmBudget ?? config.llm.budget,
    concurrency: options.llmConcurrency ?? config.llm.concurrency,
    handoffDir: handoffFolder(options, config),
  };
  if ((settings.contextTokens ?? MIN_CONTEXT_TOKENS) < MIN_CONTEXT_TOKENS) {
    throw new InputError(`The model's context is too small. Give --llm-context at least ${MIN_CONTEXT_TOKENS}.`);
  }
  if (settings.url && !options.llmUrl) guardKey(backend, settings.url, process.env);
  for (const file of strayPrompts(config.templates)) {
    warn(
      `${showPath(file)} is not used, since no prompt has that name. Move its text into a copy of one in ${packageFile("templates/prompts")}.`,
    );
  }
  const { createModel } = await import("../../llm/create-model.js");
  return createModel(await openBackend(settings, note), {
    ...settings,
    cache: store && !store.readonly ? storedAnswers(store, scope) : undefined,
    templates: config.templates,
    onNote: note,
    onProgress: startProgress().update,
  });
}

export function handoffFolder(options: ModelOptions, config: Config): string {
  return options.handoffDir ?? resolve(config.root, config.llm.handoffDir);
}

/** Call it in a `finally`: a run that failed has cost something too. */
export function reportUsage(model: Model | undefined): void {
  const usage = model?.usage();
  if (usage && usage.calls + usage.cached > 0) note(`Model use: ${describeUsage(usage)}.`);
}
