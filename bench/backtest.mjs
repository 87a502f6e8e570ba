/**
 * `backtest` on the corpus, at its default split. `--development` runs only the splits on which the ranking's settings
 * were chosen, which end before vLLM's default split.
 */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { renderBacktest } from "../dist/backtest/render-backtest.js";
import { runBacktest } from "../dist/backtest/run-backtest.js";
import { byMerge } from "../dist/backtest/split-history.js";
import { miningSettings } from "../dist/config/mining-settings.js";
import { ALL } from "../dist/config/resolve-category.js";
import { findDumps } from "../dist/import/find-dumps.js";
import { importDumps } from "../dist/import/import-dumps.js";
import { openStore } from "../dist/store/open-store.js";
import { storedHistory } from "../dist/store/stored-history.js";

const shared = process.env.PRECEDENT_SHARED ?? fileURLToPath(new URL("../../shared", import.meta.url));
const corpus = join(shared, "corpus", "history");

const [VLLM, SGLANG] = ["vllm-project/vllm", "sgl-project/sglang"];

/** A repository, and the shares of its merged pulls at which the later ones start and end. */
const DEVELOPMENT = [
  [SGLANG, 0.5, 0.75],
  [SGLANG, 0.75, 1],
  [VLLM, 0.35, 0.55],
  [VLLM, 0.55, 0.75],
];
const DEFAULT = [
  [VLLM, 0.75, 1],
  [SGLANG, 0.75, 1],
];

if (existsSync(corpus)) {
  const store = openStore(":memory:", "create");
  await importDumps(store, findDumps([corpus]));
  for (const [repo, from, to] of process.argv.includes("--development") ? DEVELOPMENT : DEFAULT) {
    const history = storedHistory(store, [repo]);
    const merged = history.pulls.filter(({ mergedAt }) => mergedAt).sort(byMerge);
    const result = await runBacktest(
      { ...history, pulls: merged.slice(0, Math.floor(merged.length * to)) },
      {
        name: "benchmark",
        category: ALL,
        settings: miningSettings.parse({}),
        split: merged[Math.floor(merged.length * from)].mergedAt,
      },
    );
    console.log(`${renderBacktest(result)}\n`);
  }
} else {
  console.log(`Skipped the backtest benchmark: there is no corpus in ${corpus}.`);
}
