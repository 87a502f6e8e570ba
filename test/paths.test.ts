import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { patchOf } from "./review/support.js";
import { jsonLines, restInline, restPull } from "./support/rest.js";
import { folder, precedent } from "./support/run.js";
import { range } from "./support/skill.js";
import { ASKS, snapshot } from "./support/team.js";

const FILE = "my app/core/main loop.py";
const CONFIG = String.raw`
db: our data\review history.db
out: our skills\mined
categories:
  core: {paths: my app\core\**}
review: {protectedPaths: my app\core\**}
export: {to: [claude, copilot], dir: other repo\root}
`;

test("paths with spaces and Windows separators work from import to export", async () => {
  const dump = range(1, 6).flatMap((n) => [
    restPull(n, { files: [FILE] }),
    restInline(n, { path: FILE, body: ASKS.debug, user: { login: `reviewer-${n % 2}` } }, n),
  ]);
  const cwd = folder({ "our dumps/all of it.json": jsonLines(dump), "our config.yaml": CONFIG });
  writeFileSync(join(cwd, "a change.diff"), patchOf({ [FILE]: "ours(1)\n" }));
  const run = async (...args) => {
    const result = await precedent([...args, "--config", "our config.yaml", "--json"], { cwd });
    expect(result.code, result.stderr).toBe(0);
    return result.json();
  };

  await run("import", "our dumps");
  await run("mine", "--category", "core", "--offline");
  writeFileSync(
    join(cwd, "our skills/mined/widgets-review-core/curation.yaml"),
    String.raw`add: [{id: own, title: Not ours., concern: api, detectors: [{kind: added-line, pattern: ours, paths: ['my app\core\*.py']}]}]`,
  );
  expect((await run("search", "debug", "--path", String.raw`my app\core`)).threads).toHaveLength(6);
  const { findings } = await run("review", "--diff", "a change.diff");
  expect(findings.map(({ ruleId, path }) => [ruleId, path]).sort()).toEqual([
    ["own", FILE],
    [expect.stringContaining("protected"), FILE],
  ]);

  await run("export");
  expect(existsSync(join(cwd, "our data/review history.db"))).toBe(true);
  const copy = snapshot(join(cwd, "other repo/root/.claude/skills/widgets-review-core"));
  expect(copy["SKILL.md"]).toContain("Not ours.");
});
