// Reviews real changes with no model, each with skills mined only from pulls merged before it was opened.
// usage: node bench/review.mjs PATCH_FOLDER | --commits CLONE [--hashes REGEX]   [--list] [--sample N] [--seed S]
// PATCH_FOLDER holds pr<number>.diff for the corpus's vLLM-Omni pulls. --commits reviews a clone's commits instead, or those
// whose hash matches --hashes. --sample prints that many findings, drawn at random, in context.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { changeFromDiff } from "../dist/change/diff/diff-change.js";
import { loadConfig } from "../dist/config/load-config.js";
import { timestamp } from "../dist/config/parse-date.js";
import { resolveCategory } from "../dist/config/resolve-category.js";
import { mineSkill } from "../dist/mining/mine-skill.js";
import { reviewChange } from "../dist/review/review-change.js";
import { openStore } from "../dist/store/open-store.js";
import { listPulls } from "../dist/store/read-history.js";
import { storedHistory } from "../dist/store/stored-history.js";
import { DEFAULT_REPOS } from "../dist/vocabulary.js";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const HISTORY = join(process.env.PRECEDENT_SHARED ?? join(ROOT, "..", "shared"), "corpus", "history", "vllm-project");
const REPO = "vllm-project/vllm-omni";
const CATEGORIES = ["all", "diffusion", "tts-audio"];
/** How many times the skills are mined along the way, as a scheduled refresh would. */
const MININGS = 3;
const CONTEXT_LINES = 5;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    commits: { type: "string" },
    hashes: { type: "string", default: "" },
    list: { type: "boolean" },
    sample: { type: "string" },
    seed: { type: "string", default: "1" },
  },
});
const source = values.commits ?? positionals[0];
if (!source || !existsSync(source) || !existsSync(HISTORY)) {
  console.log("Skipped: this needs the corpus, and a folder of its pulls' patches or --commits.");
  process.exit(0);
}

function pullChanges(store) {
  const fileOf = ({ number }) => join(source, `pr${number}.diff`);
  return listPulls(store, REPO)
    .filter((pull) => existsSync(fileOf(pull)))
    .map((pull) => ({
      opened: Date.parse(pull.createdAt ?? pull.mergedAt),
      excludePull: { repo: REPO, number: pull.number },
      change: {
        ...changeFromDiff(readFileSync(fileOf(pull), "utf8"), `#${pull.number}`),
        title: pull.title,
        labels: pull.labels ?? [],
        // The corpus cuts descriptions at 1,500 characters, and what was cut may be the evidence.
        description: pull.body !== null && pull.body.length < 1450 ? pull.body : undefined,
      },
    }));
}

function commitChanges() {
  const git = (...args) => execFileSync("git", args, { cwd: source, encoding: "utf8", maxBuffer: 2 ** 28 });
  return git("log", "--no-merges", "--format=%H %at")
    .trim()
    .split("\n")
    .map((row) => row.split(" "))
    .filter(([hash]) => new RegExp(values.hashes).test(hash))
    .map(([hash, seconds]) => ({ opened: seconds * 1000, hash, patch: git("show", "--format=email", hash) }))
    .filter(({ patch }) => patch.includes("\ndiff --git "))
    .map(({ opened, hash, patch }) => ({ opened, change: changeFromDiff(patch, hash.slice(0, 8)) }));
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
const changes = (values.commits ? commitChanges() : pullChanges(store)).sort((a, b) => a.opened - b.opened);

const reviewed = [];
let skills;
for (const [index, { opened, change, excludePull }] of changes.entries()) {
  const before = timestamp(opened - 1000);
  if (index % Math.ceil(changes.length / MININGS) === 0) skills = await skillsUntil(store, before);
  reviewed.push({ change, review: await reviewChange({ change, skills, store, similar: { before, excludePull } }) });
}
store.close();
rmSync(folder, { recursive: true });

for (const kind of ["findings", "questions"]) {
  const counts = reviewed.map(({ review }) => review[kind].length).sort((a, b) => a - b);
  const at = (share) => counts[Math.floor(share * (counts.length - 1))];
  const total = counts.reduce((sum, count) => sum + count, 0);
  console.log(
    `${kind}: ${total} on ${counts.length} changes; median ${at(0.5)}, 90th percentile ${at(0.9)}, most ${at(1)}`,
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
