import { truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder, precedent } from "./support/run.js";
import { range, rule, skill } from "./support/skill.js";

/** A dump's limits are tried in test/commands/import.test.ts, and a query's time in test/query/sql.test.ts. */
const SMALL_HEAP = { NODE_OPTIONS: "--max-old-space-size=192" };
const CONFIG = "precedent.config.yaml";
const RULES = "generated-skills/widgets-review-all/rules.json";
const CURATION = "generated-skills/widgets-review-all/curation.yaml";
const REVIEW = "review --diff change.diff";
const OVER = /over the limit of/;

const newFile = (name, lines) => `--- /dev/null\n+++ b/${name}\n@@ -0,0 +1,${lines} @@\n${"+\n".repeat(lines)}`;
const project = (files) =>
  folder({ [RULES]: JSON.stringify(skill([rule("a")])), "change.diff": newFile("a.py", 1), ...files });
const lines = (count, line) => range(1, count).map(line).join("");
const aliasBomb = () => `a0: &a0 x\n${lines(12, (n) => `a${n}: &a${n} [${Array(9).fill(`*a${n - 1}`)}]\n`)}`;

async function expectRefusal(cwd, command, message) {
  const { code, stderr } = await precedent(command.split(" "), { cwd, env: SMALL_HEAP });
  expect(stderr).toMatch(/^error: [^\n]{1,400}\n$/);
  expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
}

test.each([
  ["a config of many values", "stats", CONFIG, () => `repos: [${"1,".repeat(500_000)}]`, OVER],
  ["a config of many keys", REVIEW, CONFIG, () => lines(100_000, (n) => `k${n}: 1\n`), OVER],
  ["a deep config", "stats", CONFIG, () => `repos: ${"[".repeat(20_000)}${"]".repeat(20_000)}`, /nested too deeply/],
  ["a config of aliases", "stats", CONFIG, aliasBomb, /alias/],
  ["a curation.yaml of aliases", "rules apply", CURATION, aliasBomb, /alias/],
  ["a long curation.yaml", "rules apply", CURATION, () => `reject:\n${"- a\n".repeat(200_000)}`, OVER],
  ["a rules.json of many rules", REVIEW, RULES, () => `{"formatVersion":1,"rules":[${"{},".repeat(1e6)}{}]}`, OVER],
  ["a diff of many lines", REVIEW, "change.diff", () => newFile("a.py", 8_000_000), OVER],
  ["a diff of many files", REVIEW, "change.diff", () => lines(100_000, (n) => newFile(n, 1)), OVER],
])("%s is refused within a small heap", (_name, command, file, text, message) =>
  expectRefusal(project({ [file]: text() }), command, message),
);

test.each([
  [CONFIG, "stats"],
  [CONFIG, REVIEW],
  [CURATION, "rules apply"],
  [RULES, REVIEW],
  [RULES, "rules list"],
  ["change.diff", REVIEW],
  ["change.diff", "search --sample --like change.diff"],
])("a %s of a gibibyte is refused by %s", (file, command) => {
  const cwd = project({ [file]: "" });
  // The file is sparse, and takes no room.
  truncateSync(join(cwd, file), 2 ** 30);
  return expectRefusal(cwd, command, OVER);
});

test("a long search is refused", () => expectRefusal(folder(), `search --sample ${"(".repeat(65_536)}`, /limit|most/));
