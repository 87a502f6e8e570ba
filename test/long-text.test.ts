import { expect, test } from "vitest";
import { jsonLines, restConversation, restInline, restPull, restReview } from "./support/rest.js";
import { folder, precedent } from "./support/run.js";
import { ASKS } from "./support/team.js";

/** GitHub's limit on a comment. Quadratic work on all of these outlasts the test's time limit, or fills its heap. */
const LENGTH = 65_536;
const RUNS = ["`", "[", " ", "(", "\n", "<!--", "a", "a/", "a.", "\\", '"'].map(
  (unit) => `${unit.repeat(LENGTH / unit.length)}x`,
);

function history(text, index) {
  const [number, id] = [index + 1, index * 10];
  const path = `src/${text.replaceAll("\n", " ")}.py`;
  const code = { user: { login: `reviewer-${index % 3}` }, diff_hunk: `@@ -1 +1,2 @@\n+${text}` };
  return [
    restPull(number, { title: text, body: text, labels: [text, "bug"], files: [path, "src/widget.py"] }),
    restInline(id + 1, { ...code, path, body: `${ASKS.tests} ${text}` }, number),
    restInline(id + 2, { ...code, body: `${ASKS.debug}\n\`\`\`suggestion\n${text}\n\`\`\`` }, number),
    restInline(id + 3, { in_reply_to_id: id + 2, user: { login: text }, body: text }, number),
    restReview(id + 4, { body: text }, number),
    restConversation(id + 5, { body: `Could you ${text}` }, number),
  ];
}

function patch(text, index) {
  const line = text.replaceAll("\n", " ");
  const added = ["torch.load(p, weights_only=False)", line, `# ${line}`, `torch.load(${line}`];
  return [`src/${index}.py`, `${index}.md`, `src/${line.replace(/["\\]/g, "_")}${index}.py`]
    .map((path) => `--- /dev/null\n+++ b/${path}\n@@ -0,0 +1,4 @@ ${line}\n+${added.join("\n+")}\n`)
    .join("");
}

test("long runs of one character, in every field, pass through every command", async () => {
  const cwd = folder({ "dump.jsonl": jsonLines(RUNS.flatMap(history)), "change.diff": RUNS.map(patch).join("") });
  for (const [command, output] of [
    ["import dump.jsonl", "55 comments"],
    ["mine --category bugfix --offline --yes", "11 of 11 PRs"],
    ["search unit test --path src/**", "unit test"],
    ["search --like change.diff --json", '"threads"'],
    ["show example/widgets#1", ASKS.debug],
    ["report", "precedent-report.html"],
    ["review --diff change.diff --body-file change.diff --label bug", "src/0.py:1"],
    ["review --diff change.diff --format markdown", "torch.load"],
    ["export --to claude,agents-md,copilot,cursor,coderabbit", "AGENTS.md"],
  ]) {
    const result = await precedent(command.split(" "), { cwd, env: { NODE_OPTIONS: "--max-old-space-size=256" } });
    expect([command, result.code, result.stdout.includes(output)], result.stderr.slice(0, 500)).toEqual([
      command,
      0,
      true,
    ]);
  }
});
