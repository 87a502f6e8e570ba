// Reviews real patches with no model, each with skills mined only from pulls merged before it was opened.
// usage: node bench/review.mjs PATCH_FOLDER [--list] [--sample N] [--seed S]
// PATCH_FOLDER holds pr<number>.diff for the vLLM-Omni pulls of the corpus. --sample prints random findings in context.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { loadConfig } from "../dist/config/load-config.js";
import { resolveCategory } from "../dist/config/resolve-category.js";
import { mineSkill } from "../dist/mining/mine-skill.js";
import { changeFromDiff } from "../dist/review/diff/diff-change.js";
import { reviewChange } from "../dist/review/review-change.js";
import { openStore } from "../dist/store/open-store.js";
import { listPulls } from "../dist/store/read-history.js";
import { storedHistory } from "../dist/store/stored-history.js";
import { DEFAULT_REPOS } from "../dist/vocabulary.js";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const HISTORY = join(process.env.PRECEDENT_SHARED ?? join(ROOT, "..", "shared"), "corpus", "history", "vllm-project");
const REPO = "vllm-project/vllm-omni";
const CATEGORIES = ["all", "diffusion", "tts-audio"];
/** Skills are mined again after this many pulls, as a scheduled refresh would. */
const REFRESH_EVERY = 15;
const CONTEXT_LINES = 7;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { list: { type: "boolean" }, sample: { type: "string" }, seed: { type: "string", default: "1" } },
});
const [patches] = positionals;
if (!patches || !existsSync(patches) || !existsSync(HISTORY)) {
  console.log("Skipped: this needs the corpus, and a folder of its pulls' patches as the argument.");
  process.exit(0);
}

async function skillsUntil(store, until) {
  const history = storedHistory(store, DEFAULT_REPOS);
  const settings = loadConfig().mining;
  const skills = [];
  for (const name of CATEGORIES) {
    skills.push((await mineSkill(history, { name, category: resolveCategory(name), until, settings })).skill);
  }
  return skills.filter(Boolean);
}

function context({ change, finding: { path, line } }) {
  const lines = change.files.find((file) => file.path === path)?.hunks.flatMap((hunk) => hunk.lines) ?? [];
  if (line === null)
    return [`title: ${change.title}`, ...change.files.slice(0, 12).map((file) => `${file.path} +${file.added}`)];
  return lines
    .filter((each) => each.kind !== "deleted" && Math.abs(each.line - line) <= CONTEXT_LINES)
    .map((each) => `${each.line === line ? ">" : " "}${each.kind === "added" ? "+" : " "}${each.text}`);
}

const folder = mkdtempSync(join(tmpdir(), "precedent-bench-"));
const db = join(folder, "reviews.db");
execFileSync(process.execPath, [join(ROOT, "dist", "cli.js"), "import", HISTORY, "--db", db], { stdio: "ignore" });
const store = openStore(db, "read");
const opened = (pull) => Date.parse(pull.createdAt ?? pull.mergedAt);
const pulls = listPulls(store, REPO)
  .filter(({ number }) => existsSync(join(patches, `pr${number}.diff`)))
  .sort((a, b) => opened(a) - opened(b));

const reviewed = [];
let skills;
for (const [index, pull] of pulls.entries()) {
  const before = new Date(opened(pull) - 1000).toISOString().replace(".000", "");
  if (index % REFRESH_EVERY === 0) skills = await skillsUntil(store, before);
  const change = {
    ...changeFromDiff(readFileSync(join(patches, `pr${pull.number}.diff`), "utf8"), `#${pull.number}`),
    title: pull.title,
    labels: pull.labels ?? [],
    // The corpus cuts descriptions at 1,500 characters, and what was cut may be the evidence.
    description: pull.body !== null && pull.body.length < 1450 ? pull.body : undefined,
  };
  const similar = { before, excludePull: { repo: REPO, number: pull.number } };
  reviewed.push({ change, review: await reviewChange({ change, skills, store, similar }) });
}
store.close();
rmSync(folder, { recursive: true });

for (const kind of ["findings", "questions"]) {
  const counts = reviewed.map(({ review }) => review[kind].length).sort((a, b) => a - b);
  const at = (share) => counts[Math.floor(share * (counts.length - 1))];
  const total = counts.reduce((sum, count) => sum + count, 0);
  console.log(
    `${kind}: ${total} on ${counts.length} pulls; median ${at(0.5)}, 90th percentile ${at(0.9)}, most ${at(1)}`,
  );
}
const all = reviewed.flatMap(({ change, review }) => review.findings.map((finding) => ({ change, finding })));
const name = ({ change, finding }) => `${change.target.label} ${finding.ruleId} ${finding.path}:${finding.line}`;
if (values.list) for (const entry of all) console.log(`${name(entry)}  ${entry.finding.evidence.split("\n")[0]}`);

const draw = (entry) =>
  createHash("sha256")
    .update(`${values.seed} ${name(entry)}`)
    .digest("hex");
for (const entry of all.toSorted((a, b) => (draw(a) < draw(b) ? -1 : 1)).slice(0, Number(values.sample ?? 0))) {
  console.log(["", `## ${name(entry)}`, entry.finding.problem, ...context(entry)].join("\n"));
}
