// Mining quality with no model, on the answer keys in the shared folder.
//
//   npm run bench:quality
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { miningSettings } from "../dist/config/mining-settings.js";
import { ALL, resolveCategory } from "../dist/config/resolve-category.js";
import { findDumps } from "../dist/import/find-dumps.js";
import { importDumps } from "../dist/import/import-dumps.js";
import { mineSkill } from "../dist/mining/mine-skill.js";
import { openStore } from "../dist/store/open-store.js";
import { listRepos } from "../dist/store/read-history.js";
import { storedHistory } from "../dist/store/stored-history.js";
import { DEFAULT_REPOS } from "../dist/vocabulary.js";

const SHARED = process.env.PRECEDENT_SHARED ?? fileURLToPath(new URL("../../shared", import.meta.url));
if (!existsSync(join(SHARED, "keys"))) {
  console.log(`Skipped: there are no answer keys in ${SHARED}.`);
  process.exit(0);
}

/** The catalogue was tuned on the comments of even-numbered pulls. */
const PARTS = { whole: () => true, "tuning half": (pull) => pull % 2 === 0, "other half": (pull) => pull % 2 === 1 };

const scratch = mkdtempSync(join(tmpdir(), "precedent-quality-"));
const readJson = (...path) => JSON.parse(readFileSync(join(SHARED, ...path), "utf8"));

async function storeOf(folder) {
  const store = openStore(":memory:", "create");
  await importDumps(store, findDumps([join(SHARED, folder)]));
  return store;
}

const mine = (store, repos, category, until) =>
  mineSkill(storedHistory(store, repos), { name: "bench", category, until, settings: miningSettings.parse({}) });

function score(kind, key, output) {
  const files = [key, output].map((value, index) => {
    writeFileSync(join(scratch, `${index}.json`), JSON.stringify(value));
    return join(scratch, `${index}.json`);
  });
  return JSON.parse(execFileSync(process.execPath, [join(SHARED, "score.mjs"), kind, ...files], { encoding: "utf8" }));
}

/** Of the comments that the rules cite, how many the key files under the pattern that the rule mostly cites. */
function matcherPrecision({ patterns, read }, { rules }) {
  const wasRead = new Set(read);
  const cited = rules.map(({ evidence }) => evidence.map(({ commentId }) => commentId).filter((id) => wasRead.has(id)));
  const agreed = cited.map((ids) => Math.max(...patterns.map((p) => ids.filter((id) => p.ids.includes(id)).length)));
  return agreed.reduce((sum, count) => sum + count, 0) / cited.flat().length;
}

async function scoreKeys() {
  const store = await storeOf("corpus/history");
  const pullOf = new Map(store.prepare("SELECT comment_id, pull FROM comments").raw().all());
  const { skill } = await mine(store, DEFAULT_REPOS, resolveCategory("quantization"));
  const { readings } = await mine(store, listRepos(store), ALL);
  const rows = readings.filter(({ dropped }) => !dropped).map((r) => ({ comment_id: r.commentId, concern: r.concern }));
  const [patternKey, concernKey] = [readJson("keys", "patterns-quantization.json"), readJson("keys", "concerns.json")];

  const columns = Object.entries(PARTS).map(([name, inPart]) => {
    const kept = (id) => inPart(pullOf.get(id));
    // A pattern needs three comments to be found, so a half can find only those that it has three of.
    const patterns = patternKey.patterns
      .map((p) => ({ ...p, ids: p.ids.filter(kept) }))
      .filter((p) => p.ids.length >= 3);
    const key = { patterns, read: patternKey.read.filter(kept) };
    const found = score("patterns", key, skill);
    const concerns = score("concerns", Object.fromEntries(Object.entries(concernKey).filter(([id]) => kept(id))), rows);
    return [
      name,
      {
        "patterns found": `${found.found} of ${found.patterns}`,
        "domain patterns": `${found.domainFound} of ${found.domainPatterns}`,
        "real among the top 15": found.checklistReal,
        "mean F1": found.meanF1,
        "matcher precision": Number(matcherPrecision(key, skill).toFixed(2)),
        "concern accuracy": concerns.accuracy,
        "chatter F1": concerns.noiseF1,
      },
    ];
  });
  const measures = Object.keys(columns[0][1]);
  console.table(
    Object.fromEntries(measures.map((m) => [m, Object.fromEntries(columns.map(([name, c]) => [name, c[m]]))])),
  );
}

/** No cue was tuned on this key, and nothing of it but the totals is printed, so that it stays blind. */
async function scoreConventions() {
  const store = await storeOf("complete");
  const { skill } = await mine(store, ["bitcoin-core/secp256k1"], ALL, "2024-12-31T23:59:59Z");
  const { found, patterns, checklistReal, meanF1 } = score(
    "patterns",
    readJson("keys", "patterns-secp256k1.json"),
    skill,
  );
  console.log(`secp256k1: ${found} of ${patterns} conventions, ${checklistReal} among the top 15, mean F1 ${meanF1}`);
}

try {
  await scoreConventions();
  await scoreKeys();
} finally {
  rmSync(scratch, { recursive: true });
}
