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
import { openStore } from "../dist/store/open-store.js";
import { storedHistory } from "../dist/store/stored-history.js";
import { scriptedMiner } from "../test/support/model/scripted-miner.js";

const CONTEXTS = [120_000, 16_384];
const CHECKS = 60;
const category = resolveCategory(process.argv[2] ?? "quantization");

const shared = process.env.PRECEDENT_SHARED ?? fileURLToPath(new URL("../../shared", import.meta.url));
const corpus = join(shared, "corpus", "history", "vllm-project", "vllm");
if (!existsSync(corpus)) {
  console.log(`Skipped: there is no corpus in ${shared}.`);
  process.exit();
}

/** By a hash of the comment: half are in no rule, 8% are one-offs, and the rest spread unevenly over the checks. */
function tagsIn(said) {
  const hash = digest(said);
  const [kind, rank] = [0, 4].map((at) => Number.parseInt(hash.slice(at, at + 4), 16) / 2 ** 16);
  if (kind < 0.5) return [];
  const subject = kind < 0.58 ? `x${hash.slice(0, 8)}` : `rule${Math.floor(CHECKS * rank ** 2)}`;
  return [`keep to ${subject} wherever the change touches it, in the way that the reviewers have asked for it`];
}

async function mine(history, cache, contextTokens) {
  const script = scriptedMiner({}, tagsIn);
  const sent = { threads: 0, bytes: 0 };
  const backend = {
    name: "script",
    limits: { contextTokens, answerTokens: 20_000, concurrency: 1 },
    async send({ name, instructions, data }) {
      const material = JSON.parse(data.slice(6, -7));
      sent.threads += material.threads?.length ?? 0;
      sent.bytes += Buffer.byteLength(instructions + data);
      return { text: JSON.stringify(script({ name, data: material })) };
    },
  };
  const model = createModel(backend, { cache });
  const { skill } = await mineSkill(history, { name: "bench", category, settings: miningSettings.parse({}), model });
  const { calls, inputTokens, outputTokens } = model.usage();
  return { ...sent, calls, tokens: inputTokens + outputTokens, skill: JSON.stringify(skill) };
}

const store = openStore(":memory:", "create");
await importDumps(store, findDumps([corpus]));
const whole = storedHistory(store, ["vllm-project/vllm"]);
const merges = whole.pulls.flatMap(({ mergedAt }) => mergedAt ?? []).sort();
const cut = merges[Math.floor(merges.length / 1.05)];
const earlier = { ...whole, pulls: whole.pulls.filter(({ mergedAt }) => mergedAt && mergedAt < cut) };
const percent = (part, all) => `${((100 * part) / all).toFixed(1)}%`;

for (const contextTokens of CONTEXTS) {
  const cache = memoryCache();
  const first = await mine(earlier, cache, contextTokens);
  const grown = await mine(whole, cache, contextTokens);
  const again = await mine(whole, cache, contextTokens);
  const cost = ({ calls, tokens, bytes }) =>
    `${calls} calls, ${tokens} tokens, ${Math.round(bytes / 1000)} KB of questions`;
  console.log(`Context ${contextTokens}:`);
  console.log(`  ${first.threads} threads: ${cost(first)}`);
  console.log(
    `  ${percent(grown.threads, first.threads)} more: ${cost(grown)} (${percent(grown.tokens, first.tokens)})`,
  );
  console.log(`  unchanged: ${again.calls} calls, ${again.skill === grown.skill ? "the same" : "DIFFERENT"} bytes`);
}
