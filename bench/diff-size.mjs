// Counts the lines of rules.json that one new pull, and one rejection, change in a skill of the vLLM corpus.
// node bench/diff-size.mjs
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { diffLines } from "diff";
import { configSchema } from "../dist/config/config-schema.js";
import { ALL } from "../dist/config/resolve-category.js";
import { findDumps } from "../dist/import/find-dumps.js";
import { importDumps } from "../dist/import/import-dumps.js";
import { skillDrafter } from "../dist/mining/evolve/draft-skill.js";
import { planSkill, writeSkill } from "../dist/mining/evolve/plan-skill.js";
import { CHECKLIST_SIZE } from "../dist/skill/skill-schema.js";
import { openStore } from "../dist/store/open-store.js";

const REPO = "vllm-project/vllm";
const NEW_PULLS = 7;

const shared = process.env.PRECEDENT_SHARED ?? fileURLToPath(new URL("../../shared", import.meta.url));
const corpus = join(shared, "corpus", "history", REPO);
if (!existsSync(corpus)) {
  console.log(`Skipped: there is no corpus in ${shared}.`);
  process.exit();
}

const store = openStore(":memory:", "create");
await importDumps(store, findDumps([corpus]));
const out = mkdtempSync(join(tmpdir(), "precedent-diff-size-"));
const dir = join(out, "vllm-review-all");
const recipe = { dir, category: ALL, sample: false, settings: { repos: [REPO], configKeys: [] } };
const mine = (dryRun = true) => skillDrafter(store, { ...configSchema.parse({}), root: "." }, { dryRun })(recipe);
const onDisk = () => readFileSync(join(dir, "rules.json"), "utf8");

function report(what, pairs) {
  const counts = pairs
    .map(([before, after]) => diffLines(before, after).filter(({ added, removed }) => added || removed))
    .map((changes) => changes.reduce((sum, { count }) => sum + count, 0))
    .sort((a, b) => a - b);
  console.log(
    `${what}: median ${counts[counts.length >> 1]} lines added or deleted, from ${counts[0]} to ${counts.at(-1)}`,
  );
}

try {
  await mine(false);
  const newest = store
    .prepare(
      "SELECT pull, merged_at FROM pulls WHERE pull IN (SELECT pull FROM feedback) ORDER BY merged_at DESC LIMIT ?",
    )
    .all(NEW_PULLS)
    .reverse();
  const setState = store.prepare("UPDATE pull SET state = ?, merged_at = ? WHERE number = ?");
  for (const { pull } of newest) setState.run("open", null, pull);

  let draft = await mine();
  let { skill } = await writeSkill(dir, draft, {});
  const growth = [];
  for (const { pull, merged_at: mergedAt } of newest) {
    const before = onDisk();
    setState.run("merged", mergedAt, pull);
    draft = await mine();
    ({ skill } = await writeSkill(dir, draft, {}));
    growth.push([before, onDisk()]);
  }
  console.log(
    `${skill.rules.length} rules from ${skill.sources[0].pulls} pulls, in ${onDisk().split("\n").length} lines`,
  );
  report(`One new pull, for each of the newest ${NEW_PULLS} with feedback`, growth);
  const rejected = ({ id, title }) => planSkill(dir, draft, { decisions: [{ verb: "reject", id, title }] }).files;
  const top = skill.rules.slice(0, CHECKLIST_SIZE);
  report(
    `One rejection, for each of the top ${CHECKLIST_SIZE}`,
    top.map((rule) => [onDisk(), rejected(rule).get("rules.json")]),
  );
} finally {
  rmSync(out, { recursive: true, force: true });
}
