// Times `review --diff` with no model against `node -e 0`, in turns, so that both meet the same load.
// usage: node bench/review-speed.mjs PATCH SKILLS_FOLDER [DATABASE]
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const RUNS = 15;
const [patch, skills, db = "no-database.db"] = process.argv.slice(2);
if (!skills) {
  console.log("Skipped: this needs a patch and a folder of skills as its arguments.");
  process.exit(0);
}

const cli = fileURLToPath(new URL("../dist/cli.js", import.meta.url));
const commands = { node: ["-e", "0"], review: [cli, "review", "--diff", patch, "--skills", skills, "--db", db] };
const times = { node: [], review: [] };
for (let run = 0; run < RUNS; run++) {
  for (const [name, args] of Object.entries(commands)) {
    const start = performance.now();
    // A bare environment: NODE_EXTRA_CA_CERTS alone triples node's start, which would flatter the ratio.
    const { status, stderr } = spawnSync(process.execPath, args, { env: { PATH: process.env.PATH } });
    if (status !== 0) throw new Error(String(stderr));
    times[name].push(performance.now() - start);
  }
}
const [node, review] = Object.values(times).map((list) => list.sort((a, b) => a - b)[RUNS >> 1]);
const lines = readFileSync(patch, "utf8").split("\n").length;
console.log(
  `${lines} lines: review ${review.toFixed(0)} ms, node -e 0 ${node.toFixed(0)} ms, ratio ${(review / node).toFixed(1)}`,
);
