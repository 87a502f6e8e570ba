// Counts the bytes that a standard review sends to a model, beside the patch and its brief. A script stands in for the
// model: it reports three findings and asks for two files and a search, so this measures cost and says nothing of quality.
// usage: node bench/review-cost.mjs CLONE SKILL COMMIT...
import { execFileSync } from "node:child_process";
import { findCheckout } from "../dist/change/target/checkout.js";
import { localChange } from "../dist/change/target/local-change.js";
import { promptOf } from "../dist/llm/backend.js";
import { createModel } from "../dist/llm/create-model.js";
import { briefChange } from "../dist/review/brief/brief-change.js";
import { renderBrief } from "../dist/review/brief/render-brief.js";
import { passesFor } from "../dist/review/model/mode-passes.js";
import { reviewChange } from "../dist/review/review-change.js";
import { readSkill } from "../dist/skill/read-skill.js";

const [clone, skill, ...commits] = process.argv.slice(2);
if (commits.length === 0) {
  console.log("Skipped: this needs a clone, a skill's folder and commits.");
  process.exit(0);
}

const PROSE =
  "A sentence of about the length that a model writes when it says what is wrong with some lines of a change.";

function answer({ schema }, { files }) {
  const { checked, rulings } = schema.properties;
  if (rulings) {
    const ruling = {
      reason: PROSE,
      trigger: "",
      evidence: "traced",
      pureStyle: false,
      sameAs: "",
      verdict: "confirmed",
    };
    return {
      rulings: rulings.items.properties.id.enum.map((id) => ({ id, ...ruling, severity: "low", confidence: 90 })),
    };
  }
  const added = files.flatMap(({ path, hunks }) =>
    hunks.flatMap(({ lines }) =>
      lines.filter(({ kind, text }) => kind === "added" && text.trim()).map((line) => ({ path, ...line })),
    ),
  );
  const words = { title: "A fault", problem: PROSE, trigger: PROSE, impact: PROSE, fix: PROSE, severity: "low" };
  const places = [0.1, 0.5, 0.9].flatMap((share) => added[Math.floor(share * added.length)] ?? []);
  return {
    checked: Object.fromEntries(checked.required.map((id) => [id, "Read."])),
    findings: places.map(({ path, text, line }) => ({
      subject: checked.required.at(-1),
      path,
      quote: text,
      line,
      ...words,
    })),
    reads: places.slice(0, 2).map(({ path, line }) => ({ path, fromLine: line })),
    searches: ["import"],
  };
}

const rows = [];
for (const commit of commits) {
  const change = await localChange(await findCheckout(clone), { name: commit });
  const sent = [];
  const model = createModel({
    name: "script",
    limits: { contextTokens: 200_000, answerTokens: 16_000, concurrency: 1 },
    async send(call) {
      sent.push(Buffer.byteLength(promptOf(call)));
      return { text: JSON.stringify(answer(call, change)) };
    },
  });
  const request = { change, skills: [readSkill(skill)], route: false };
  const { complete } = await reviewChange({ ...request, passes: passesFor({ model }) });
  const patch = execFileSync("git", ["diff", "-M", `${commit}^`, commit], { cwd: clone, maxBuffer: 2 ** 28 }).length;
  const brief = Buffer.byteLength(renderBrief(await briefChange(request), "markdown"));
  const total = sent.reduce((sum, bytes) => sum + bytes, 0);
  rows.push({
    commit,
    patch,
    brief,
    calls: sent.length,
    sent: total,
    times: (total / (patch + brief)).toFixed(2),
    complete,
  });
}
console.table(rows);
