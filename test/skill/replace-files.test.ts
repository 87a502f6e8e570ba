import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { writeSkill } from "../../src/mining/evolve/plan-skill.js";
import { readSkill } from "../../src/skill/read-skill.js";
import { CLI, folder } from "../support/run.js";
import { draft, ids, range, rule } from "../support/skill.js";
import { snapshot } from "../support/team.js";

const mined = draft([rule("alpha", range(1, 60)), rule("beta")]);

async function setUp() {
  const dir = join(folder(), "widgets-review-all");
  await writeSkill(dir, mined, {});
  return { dir, before: snapshot(dir), reject: [CLI, "rules", "reject", "beta", "--skill", dir] };
}

/** A module that makes the process kill itself, for real, just before its nth call of an fs function. */
function killer(name, nth) {
  const source = `import fs from "node:fs"; import { syncBuiltinESMExports } from "node:module";
    const real = fs.${name}; let calls = 0;
    fs.${name} = (...args) => (++calls === ${nth} ? process.kill(process.pid, "SIGKILL") : real(...args));
    syncBuiltinESMExports();`;
  return `data:text/javascript,${encodeURIComponent(source)}`;
}

it.skipIf(process.platform === "win32").each([
  ["while it writes", "fsyncSync", 3, ["alpha", "beta"]],
  ["between two files' renames", "renameSync", 4, ["alpha"]],
])("a kill %s leaves a skill that loads, and the next run makes it whole", async (_when, name, nth, expected) => {
  const { dir, before, reject } = await setUp();
  expect(spawnSync(process.execPath, ["--import", killer(name, nth), ...reject]).signal).toBe("SIGKILL");
  expect(ids(readSkill(dir).rules)).toEqual(["alpha", "beta"]);

  // Stands for the ten seconds after which the dead process's lock expires.
  utimesSync(join(dirname(dir), ".widgets-review-all.lock"), 0, 0);
  expect(await writeSkill(dir, mined, {})).toMatchObject({ status: "unchanged", warnings: [] });
  expect(ids(readSkill(dir).rules)).toEqual(expected);
  expect(Object.keys(snapshot(dir))).toEqual(Object.keys(before));
  expect(readdirSync(dirname(dir))).toEqual(["widgets-review-all"]);
});

it.skipIf(process.platform === "win32")("running out of room leaves the skill as it was", async () => {
  const { dir, before, reject } = await setUp();
  // Room for the Markdown, but not for rules.json.
  const { status, stderr } = spawnSync("sh", ["-c", 'ulimit -f 12; exec "$@"', "sh", process.execPath, ...reject], {
    encoding: "utf8",
  });
  expect([status, stderr]).toEqual([3, expect.stringMatching(/^error: .*free disk space.*\n$/)]);
  expect(snapshot(dir)).toEqual(before);
});

it("takes Windows line endings for no edit, and an unknown SKILL.md for somebody's work", async () => {
  const { dir, before } = await setUp();
  writeFileSync(join(dir, "SKILL.md"), `\ufeff${before["SKILL.md"].replaceAll("\n", "\r\n")}`);
  expect(await writeSkill(dir, draft([rule("gamma", [70])]), {})).toMatchObject({ status: "updated", warnings: [] });

  const theirs = join(folder({ "widgets-review-all/SKILL.md": "Written by hand." }), "widgets-review-all");
  await expect(writeSkill(theirs, mined, {})).rejects.toThrow(/edited by hand/);
  expect(existsSync(join(theirs, "rules.json"))).toBe(false);
});
