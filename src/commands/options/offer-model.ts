import { z } from "zod";
import type { Config } from "../../config/config-schema.js";
import { ExpectedError } from "../../errors.js";
import { readYaml } from "../../files/read-yaml.js";
import { describeEstimate } from "../../llm/describe-usage.js";
import { type FoundBackend, findBackends } from "../../llm/find-backends.js";
import type { CostEstimate, Model } from "../../llm/model.js";
import type { Store } from "../../store/open-store.js";
import { askAtTerminal, canAsk } from "../../terminal/ask.js";
import { note } from "../../terminal/output.js";
import type { BackendName } from "../../vocabulary.js";
import { type ModelOptions, openModel } from "./model.js";

export interface ModelOffer {
  options: ModelOptions & { json?: boolean; yes?: boolean };
  config: Config;
  store: Store | undefined;
  /** One for each skill; none where no history is stored yet. */
  estimate(model: Model): CostEstimate[];
  question(backend: BackendName): string;
}

/** The back end that a person at a terminal said yes to. `--yes` only silences the question: it is no consent to send. */
export async function offerModel({
  options,
  config,
  store,
  estimate,
  question,
}: ModelOffer): Promise<BackendName | undefined> {
  const hasChosen = options.llm ?? options.model ?? options.llmUrl ?? options.verifierModel;
  if (!canAsk() || options.yes || options.json || hasChosen || namesBackend(config)) return undefined;
  const found = findBackends(config.llm, process.env);
  if (found.length === 0) return undefined;

  note("A model finds far more of what is peculiar to a project. On this machine:");
  for (const { name, sign, lacks } of found) note(`  ${sign}: ${["--llm", name, ...lacks].join(" ")}`);
  for (const backend of found.filter(({ lacks }) => lacks.length === 0)) {
    const model = await openModel({ ...options, llm: backend.name }, config, store).catch(explainUnusable);
    if (!model) continue;
    note(describeOffer(backend, estimate(model)));
    if (await askAtTerminal(question(backend.name))) return backend.name;
    note("Nothing goes to a model. To stop this question, set llm.backend to none in the config.");
    break;
  }
  return undefined;
}

/** The parsed config cannot tell a `none` that the user wrote from the default. */
function namesBackend({ file }: Config): boolean {
  const written = z.object({ llm: z.object({ backend: z.string() }) });
  return file !== undefined && written.safeParse(readYaml(file, z.unknown())).success;
}

function explainUnusable(error: unknown): undefined {
  if (!(error instanceof ExpectedError)) throw error;
  note(`  ${error.message}`);
}

function describeOffer({ name, recipient }: FoundBackend, estimates: CostEstimate[]): string {
  const cost =
    estimates.length > 0
      ? `That takes ${describeEstimate(estimates)}.`
      : "Each run prints its estimate before it sends.";
  return `With --llm ${name}, review comments and the code that they are about go to ${recipient}. ${cost}`;
}
