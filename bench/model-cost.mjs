// What mining with a model costs at first, unchanged, and with 5% more history. The comments are real and the model is a
// script, so the sizes of the questions are true and nothing is learnt about quality.
//   node bench/model-cost.mjs [CATEGORY]
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { miningSettings } from "../dist/config/mining-settings.js";
import { resolveCategory } from "../dist/config/resolve-category.js";
import { findDumps } from "../dist/import/find-dumps.js";
import { importDumps } from "../dist/import/import-dumps.js";
import { createModel } from "../dist/llm/create-model.js";
import { digest } from "../dist/llm/digest.js";
import { memoryCache } from "../dist/llm/memory-cache.js";
import { mineSkill } from "../dist/mining/mine-skill.js";
import { modelPatternFinder } from "../dist/mining/model/model-pattern-finder.js";
import { openStore } from "../dist/store/open-store.js";
import { storedHistory } from "../dist/store/stored-history.js";
import { scriptedMiner } from "../test/support/model/scripted-miner.js";

const CONTEXTS = [120_000, 16_384];
const CHECKS = 60;
const WORDINGS = 5;

const shared = process.env.PRECEDENT_SHARED ?? fileURLToPath(new URL("../../shared", import.meta.url));
const corpus = join(shared, "corpus", "history", "vllm-project", "vllm");
if (!existsSync(corpus)) {
  console.log(`Skipped: there is no corpus in ${shared}.`);
  process.exit();
}

/** By a hash of the comment: 30% chatter, 20% one-offs, and the rest spread unevenly over the checks. */
function restate(_answer, { comments }) {
  return {
    comments: comments.map(({ id, comment }) => {
      const hash = digest(comment);
      const [kind, rank, wording] = [0, 4, 8].map((at) => Number.parseInt(hash.slice(at, at + 4), 16) / 2 ** 16);
      if (kind < 0.3) return { id, concern: "none", asks: [] };
      const check = `Keep to rule${Math.floor(CHECKS * rank ** 2)} wherever the change touches it, in wording`;
      const ask =
        kind < 0.5
          ? `Mend x${hash.slice(0, 8)} in the way that was asked`
          : `${check} ${Math.floor(wording * WORDINGS)}`;
      return { id, concern: "api", asks: [ask] };
    }),
  };
}

async function mine(history, cache, contextTokens) {
  const script = scriptedMiner({ restate });
  const backend = {
    name: "script",
    limits: { contextTokens, answerTokens: 20_000, concurrency: 1 },
    send: async ({ name, data }) => ({ text: JSON.stringify(script({ name, data: JSON.parse(data.slice(6, -7)) })) }),
  };
  const model = createModel(backend, { cache });
  let merges = [];
  const { skill } = await mineSkill(history, {
    name: "bench",
    category: resolveCategory(process.argv[2] ?? "quantization"),
    settings: miningSettings.parse({}),
    findPatterns(feedback, category) {
      merges = feedback.map(({ pull }) => pull.mergedAt).sort();
      return modelPatternFinder(model, { until: undefined })(feedback, category);
    },
  });
  const { calls, inputTokens, outputTokens } = model.usage();
  return { merges, calls, tokens: inputTokens + outputTokens, bytes: JSON.stringify(skill) };
}

const store = openStore(":memory:", "create");
await importDumps(store, findDumps([corpus]));
const whole = storedHistory(store, ["vllm-project/vllm"]);
const { merges } = await mine(whole, memoryCache(), CONTEXTS[0]);
const cut = merges[Math.floor(merges.length / 1.05)];
const earlier = { ...whole, pulls: whole.pulls.filter(({ mergedAt }) => mergedAt && mergedAt < cut) };
const percent = (part, all) => `${((100 * part) / all).toFixed(1)}%`;

for (const contextTokens of CONTEXTS) {
  const cache = memoryCache();
  const first = await mine(earlier, cache, contextTokens);
  const grown = await mine(whole, cache, contextTokens);
  const again = await mine(whole, cache, contextTokens);
  const growth = percent(grown.merges.length - first.merges.length, first.merges.length);
  console.log(`Context ${contextTokens}:`);
  console.log(`  ${first.merges.length} comments: ${first.calls} calls, ${first.tokens} tokens`);
  console.log(
    `  ${growth} more: ${grown.calls} calls, ${grown.tokens} tokens (${percent(grown.tokens, first.tokens)})`,
  );
  console.log(`  unchanged: ${again.calls} calls, ${again.bytes === grown.bytes ? "the same" : "DIFFERENT"} bytes`);
}
