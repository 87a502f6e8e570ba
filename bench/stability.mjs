// Replays the vLLM corpus month by month, each step building on the last one's skill, as refresh does.
// node bench/stability.mjs [CATEGORY...]
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { configSchema } from "../dist/config/config-schema.js";
import { parseDate } from "../dist/config/parse-date.js";
import { listCategories, resolveCategory } from "../dist/config/resolve-category.js";
import { InputError } from "../dist/errors.js";
import { findDumps } from "../dist/import/find-dumps.js";
import { importDumps } from "../dist/import/import-dumps.js";
import { skillDrafter } from "../dist/mining/evolve/draft-skill.js";
import { keepIdentities } from "../dist/mining/evolve/keep-identities.js";
import { planSkill, writeSkill } from "../dist/mining/evolve/plan-skill.js";
import { quickChecklist, totalPulls } from "../dist/skill/describe-rule.js";
import { openStore } from "../dist/store/open-store.js";
import { storedHistory } from "../dist/store/stored-history.js";
import { DEFAULT_REPOS } from "../dist/vocabulary.js";

const MIN_PULLS = 50;
const TARGET = 0.9;

const shared = process.env.PRECEDENT_SHARED ?? fileURLToPath(new URL("../../shared", import.meta.url));
const corpus = join(shared, "corpus", "history", "vllm-project");
if (!existsSync(corpus)) {
  console.log(`Skipped: there is no corpus in ${shared}.`);
  process.exit();
}

const store = openStore(":memory:", "create");
await importDumps(store, findDumps([corpus]));
const draftSkill = skillDrafter(store, { ...configSchema.parse({}), root: "." }, { dryRun: true });
const merges = storedHistory(store, DEFAULT_REPOS).pulls.flatMap(({ mergedAt }) => mergedAt?.slice(0, 7) ?? []);
const months = [...new Set(merges)].sort();

const topIds = (skill) => quickChecklist(skill.rules).map(({ id }) => id);
const survival = (before, after) =>
  topIds(before).filter((id) => topIds(after).includes(id)).length / topIds(before).length;

/** One entry for each step that starts from enough pulls and brings new ones. */
async function replay(category, dir) {
  const steps = [];
  let last;
  for (const month of months) {
    const settings = { repos: [...DEFAULT_REPOS], until: parseDate(month, "end"), configKeys: [] };
    const draft = await draftSkill({ dir, category, settings, sample: false }).catch((error) => {
      if (!(error instanceof InputError)) throw error;
    });
    if (!draft || (last && totalPulls(draft.skill) === totalPulls(last.skill))) continue;
    const { skill } = await writeSkill(dir, draft, {});
    if (last && totalPulls(last.skill) >= MIN_PULLS) {
      steps.push({
        month,
        growth: `${totalPulls(last.skill)} to ${totalPulls(skill)} pulls`,
        kept: survival(last.skill, skill),
        unaided: survival(last.draft.skill, draft.skill),
        current: survival({ rules: keepIdentities(draft.skill.rules, skill.rules) }, skill),
        sameBytes: planSkill(dir, await draftSkill({ dir, category, settings, sample: false }), {}).files.size === 0,
      });
    }
    last = { skill, draft };
  }
  return steps;
}

const percent = (share) => `${Math.round(share * 100)}%`;
const mean = (steps, key) => percent(steps.reduce((sum, step) => sum + step[key], 0) / steps.length);
const named = process.argv.length > 2 ? process.argv.slice(2) : [...listCategories().map(({ name }) => name), "all"];
const out = mkdtempSync(join(tmpdir(), "precedent-stability-"));
const misses = [];
console.log(
  "| Category | Steps | At 90% or more | Worst | Mean | Mean with no previous skill | Shared with a fresh checklist | Same bytes again |",
);
console.log("|---|---|---|---|---|---|---|---|");
try {
  for (const category of named.map((name) => resolveCategory(name))) {
    const steps = await replay(category, join(out, category.name));
    if (steps.length === 0) {
      console.log(`| ${category.name} | none from ${MIN_PULLS} pulls | | | | | | |`);
      continue;
    }
    const missed = steps.filter(({ kept }) => kept < TARGET);
    misses.push(...missed.map(({ month, growth, kept }) => `${category.name}, ${month}: ${percent(kept)} (${growth})`));
    const worst = percent(Math.min(...steps.map(({ kept }) => kept)));
    const same = steps.filter(({ sameBytes }) => sameBytes).length;
    const cells = [
      steps.length,
      steps.length - missed.length,
      worst,
      mean(steps, "kept"),
      mean(steps, "unaided"),
      mean(steps, "current"),
      same,
    ];
    console.log(`| ${category.name} | ${cells.join(" | ")} |`);
  }
} finally {
  rmSync(out, { recursive: true, force: true });
}
if (misses.length > 0) console.log(`\nBelow the target:\n${misses.join("\n")}`);
