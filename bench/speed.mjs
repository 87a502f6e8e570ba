// Time and peak memory on an invented history of vLLM's size, and of a tenth of it. Every figure is of a whole process.
//
//   npm run bench
//   PYTHON=venv/bin/python npm run bench     with the peers that it has: scikit-learn, bertopic
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import Database from "better-sqlite3";
import { SIZES, writeHistory } from "./generate-history.mjs";
import { againstBareNode, CLI, measure, median, timed } from "./measure.mjs";

const CATEGORIES = ["new-model", "bugfix", "performance", "diffusion", "tts-audio", "quantization", "distributed"];
const RUNS = 3;
const DIFF_LINES = 2000;

const cwd = mkdtempSync(join(tmpdir(), "precedent-bench-"));
const beside = (file) => fileURLToPath(new URL(file, import.meta.url));
const precedent = (...args) => measure([CLI, ...args], { cwd });
const remove = (...names) => names.map((name) => rmSync(join(cwd, name), { recursive: true, force: true }));
const typical = (results) => median(results, ({ seconds }) => seconds);
const repeat = (run) => Array.from({ length: RUNS }, run);
const shown = ({ seconds, mebibytes }) => `${seconds.toFixed(2)} s${mebibytes ? `, ${mebibytes.toFixed(0)} MiB` : ""}`;

function report(work, figures, ratio, target) {
  console.log(`${work.padEnd(34)}${figures.padEnd(48)}${ratio?.toFixed(2) ?? ""}${target ? ` (${target})` : ""}`);
}

function importing(name, size) {
  const files = writeHistory(join(cwd, name), size);
  const runs = repeat(() => {
    remove(`${name}.db`, "bare.db");
    const ours = precedent("import", ...files, "--db", `${name}.db`);
    return { ours, bare: measure([beside("bare-import.mjs"), "bare.db", ...files], { cwd }) };
  });
  const [ours, bare] = ["ours", "bare"].map((side) => typical(runs.map((run) => run[side])));
  report(`import, ${name}`, `${shown(ours)}; bare loop ${shown(bare)}`, ours.seconds / bare.seconds, "at most 1.5");
  remove(name, "bare.db");
}

/** Each run starts from a database that was never mined, and an empty folder. */
function mining(name) {
  return typical(
    repeat(() => {
      remove("all");
      copyFileSync(join(cwd, `${name}.db`), join(cwd, "fresh.db"));
      return precedent("mine", "--category", "all", "--offline", "--yes", "--db", "fresh.db", "--out", "all");
    }),
  );
}

function peers() {
  precedent("import", ...writeHistory(join(cwd, "small"), { pulls: 1000, comments: 10_000 }), "--db", "small.db");
  const ours = mining("small");
  report("mine, 10,000 comments", shown(ours));
  const python = process.env.PYTHON?.includes("/") ? resolve(process.env.PYTHON) : (process.env.PYTHON ?? "python3");
  for (const [peer, module, target, runs] of [
    ["scikit-learn", "sklearn", "at least 3", RUNS],
    ["bertopic", "bertopic", "at least 20", 1],
  ]) {
    if (spawnSync(python, ["-c", `import ${module}`]).status !== 0) report(`  ${peer}`, "skipped: not installed");
    else {
      const run = () => timed(python, [beside("peers.py"), peer, "small.db"], { cwd, env: process.env });
      const theirs = typical(Array.from({ length: runs }, run));
      report(`  ${peer}`, shown(theirs), theirs.seconds / ours.seconds, target);
    }
  }
}

function refreshing() {
  writeFileSync(
    join(cwd, "seven.yaml"),
    JSON.stringify({ db: "full.db", out: "seven", refresh: { categories: CATEGORIES } }),
  );
  const refresh = () => precedent("refresh", "--offline", "--config", "seven.yaml");
  const first = refresh();
  const more = writeHistory(join(cwd, "more"), { first: SIZES.full.pulls + 1, pulls: SIZES.full.pulls / 100 });
  precedent("import", ...more, "--db", "full.db");
  const again = refresh();
  report(
    "refresh after 1% new pulls",
    `${shown(again)}; first ${shown(first)}`,
    again.seconds / first.seconds,
    "at most 0.2",
  );
}

/** Twenty new files of the history's own code, in one category's folder. */
function writeDiff() {
  const store = new Database(join(cwd, "full.db"), { readonly: true });
  const hunks = store.prepare("SELECT hunk FROM comments WHERE hunk IS NOT NULL LIMIT 1000").pluck().all();
  store.close();
  const code = hunks.flatMap((hunk) => hunk.split("\n").slice(1)).map((line) => `+${line.slice(1)}`);
  const length = DIFF_LINES / 20;
  const files = Array.from({ length: 20 }, (_, n) => [
    "--- /dev/null",
    `+++ b/engine/diffusion/pipelines/new_${n}.py`,
    `@@ -0,0 +1,${length} @@`,
    ...code.slice(n * length, (n + 1) * length),
  ]);
  writeFileSync(join(cwd, "change.diff"), `${files.flat().join("\n")}\n`);
}

function quick(work, args) {
  const { bare, ours } = againstBareNode([CLI, ...args], { cwd });
  const ms = (seconds) => `${(seconds * 1000).toFixed(0)} ms`;
  report(work, `${ms(ours)}, ${precedent(...args).mebibytes.toFixed(0)} MiB; node -e 0 ${ms(bare)}`, ours / bare);
}

try {
  console.log(
    `Node ${process.version}, ${cpus().length} × ${cpus()[0].model}. Full size is 30,000 pulls and 300,000 comments.`,
  );
  for (const name of ["tenth", "full"]) importing(name, SIZES[name]);
  const [tenth, full] = ["tenth", "full"].map(mining);
  report("mine --category all, tenth", shown(tenth));
  report("mine --category all, full", `${shown(full)} (under 1,024)`, full.seconds / tenth.seconds, "at most 12");
  peers();
  refreshing();
  writeDiff();
  const review = ["review", "--diff", "change.diff", "--skills", "seven"];
  quick("--help", ["--help"]);
  quick("search, full", ["search", "guidance scale", "--db", "full.db"]);
  quick("review 2,000 lines, no database", review);
  quick("review 2,000 lines, full", [...review, "--db", "full.db"]);
} finally {
  rmSync(cwd, { recursive: true, force: true });
}
