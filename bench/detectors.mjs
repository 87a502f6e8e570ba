// Reviews a clone's commits or pulls with a skill and no model, and draws findings at random for a judge. It also times
// the review of the commit that is nearest to 2,000 added lines.
// usage: node bench/detectors.mjs --skill DIR --clone DIR (--commits RANGE | --pulls) [--since DATE] [--base REF]
//                                 [--kinds syntax,added-line] [--sample 50] [--seed 1] [--out FILE]
// --commits takes what `git rev-list` does, such as v0.6.0..master. --pulls reviews the commits of each
// refs/pull/N/head that --base (default HEAD) does not have. --since leaves out what was written before that date.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { changeFromDiff } from "../dist/change/diff/diff-change.js";
import { commitSnapshot } from "../dist/change/target/snapshots.js";
import { sum, tally } from "../dist/collections.js";
import { reviewChange } from "../dist/review/review-change.js";
import { readSkill } from "../dist/skill/read-skill.js";
import { againstBareNode, CLI } from "./measure.mjs";

const CONTEXT_LINES = 15;
const TIMED_LINES = 2000;
const text = (fallback) => ({ type: "string", default: fallback });
const { values: flags } = parseArgs({
  options: {
    skill: text(),
    clone: text(),
    commits: text(),
    pulls: { type: "boolean" },
    since: text("1970-01-01"),
    base: text("HEAD"),
    kinds: text("syntax"),
    sample: text("50"),
    seed: text("1"),
    out: text("detector-findings.json"),
  },
});
if (!flags.skill || !flags.clone || !(flags.commits || flags.pulls)) {
  throw new Error("Give --skill, --clone, and --commits or --pulls.");
}

const git = (...args) => execFileSync("git", args, { cwd: flags.clone, encoding: "utf8", maxBuffer: 2 ** 29 });
const linesOf = (output) => output.split("\n").filter(Boolean);

/** Oldest first. The author's date counts, since a rebase renews the committer's. */
function commitsOf(...range) {
  const rows = linesOf(git("log", "--no-merges", "--reverse", "--format=%H %at", ...range, "--"));
  return rows.map((row) => row.split(" ")).map(([commit, time]) => ({ commit, time: 1000 * time }));
}

function listTargets() {
  const refs = flags.pulls ? linesOf(git("for-each-ref", "--format=%(refname)", "refs/pull/*/head")) : [];
  const unmerged = refs.flatMap((ref) => commitsOf(ref, `^${flags.base}`).map((each) => ({ ...each, ref })));
  const all = [...(flags.commits ? commitsOf(flags.commits) : []), ...unmerged];
  const later = all.filter(({ time }) => time >= Date.parse(flags.since));
  return [...new Map(later.map((target) => [target.commit, target])).values()];
}

const whole = readSkill(flags.skill);
const kinds = flags.kinds.split(",");
const rules = whole.rules
  .map((rule) => ({ ...rule, detectors: rule.detectors.filter(({ kind }) => kinds.includes(kind)) }))
  .filter(({ detectors }) => detectors.length > 0);
const skill = { ...whole, rules, lessons: [], companions: [] };

const targets = listTargets();
const found = new Map();
let incomplete = 0;
let typical = { distance: Infinity };
for (const { commit, ref } of targets) {
  const patch = git("diff-tree", "-p", "-M", "--root", "--no-commit-id", commit);
  if (!patch) continue;
  const head = commitSnapshot(flags.clone, commit);
  const change = { ...changeFromDiff(patch, commit), checkout: flags.clone, snapshots: { base: head, head } };
  const added = sum(change.files.map((file) => file.added ?? 0));
  const distance = Math.abs(added - TIMED_LINES);
  if (distance < typical.distance) typical = { distance, added, commit };
  const review = await reviewChange({ change, skills: [skill], route: false });
  if (!review.complete) incomplete++;
  for (const { ruleId, title, problem, path, line, evidence, suggestion } of [
    ...review.findings,
    ...review.questions,
  ]) {
    const rule = rules.find(({ id }) => id === ruleId);
    // The same line comes again in a pull's rebased copies, and is judged once.
    const key = JSON.stringify([ruleId, path, evidence]);
    if (!rule || found.has(key)) continue;
    const lines = ((await head.read(path)) ?? "").split("\n");
    const numbered = lines.map((code, index) => `${index + 1 === line ? ">" : " "}${index + 1}\t${code}`);
    const code = numbered.slice(Math.max(0, line - 1 - CONTEXT_LINES), line + CONTEXT_LINES).join("\n");
    found.set(key, { commit, ref, ruleId, title, why: rule.why, problem, path, line, code, suggestion });
  }
}

const lot = (key) => createHash("sha256").update(`${flags.seed} ${key}`).digest("hex");
const sample = [...found]
  .sort(([a], [b]) => (lot(a) < lot(b) ? -1 : 1))
  .slice(0, Number(flags.sample))
  .map(([, finding], index) => ({ number: index + 1, ...finding }));
writeFileSync(flags.out, `${JSON.stringify(sample, null, 2)}\n`);

const conventions = rules.filter(({ nature }) => nature === "convention").length;
console.log(`${rules.length} rules, of which ${conventions} are conventions, have a detector of kind ${flags.kinds}.`);
console.log(`${found.size} distinct findings on ${targets.length} commits; ${incomplete} reviews were incomplete.`);
for (const [id, count] of tally([...found.values()].map(({ ruleId }) => ruleId))) console.log(`${count}\t${id}`);
console.log(`Wrote ${sample.length} of them to ${flags.out}.`);

if (typical.commit) {
  const patch = `${flags.out}.diff`;
  writeFileSync(patch, git("diff-tree", "-p", "-M", "--root", "--no-commit-id", typical.commit));
  const args = [CLI, "review", "--diff", patch, "--skills", resolve(flags.skill), "--category", whole.category];
  const { ours, bare } = againstBareNode(args, { runs: 7 });
  rmSync(patch);
  console.log(
    `A review of ${typical.added} added lines takes ${ours.toFixed(2)} s, and node -e 0 ${bare.toFixed(2)} s.`,
  );
}
