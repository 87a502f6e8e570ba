import { spawnSync } from "node:child_process";
import { cpSync, existsSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readSkill } from "../src/skill/read-skill.js";
import { openStore } from "../src/store/open-store.js";
import { contents, jsonLines, restInline, restPull } from "./support/rest.js";
import { CLI, folder, precedent } from "./support/run.js";
import { range } from "./support/skill.js";
import { ASKS, reviewed, snapshot, team } from "./support/team.js";

/** `sync` needs a server, and is killed in test/commands/sync.test.ts. */
const WRITERS = [
  ["import dump.jsonl", "sql"],
  ["mine --offline --yes", "file"],
  ["refresh --offline", "sql"],
  ["rules add Keep-it-short. --concern style", "file"],
  ["export --to claude,cursor,agents-md", "file"],
  ["init --workflow", "file"],
  ["report", "file"],
];
const KILLS = Number(process.env.PRECEDENT_KILLS ?? 2);
const SKILL = "generated-skills/widgets-review-all";
const WATCHER = { NODE_OPTIONS: `--import=${new URL("support/kill-at.mjs", import.meta.url)}` };

/** Makes copies of a project whose skill is behind its history, so that every writer has something to replace. */
async function projects() {
  const dump = jsonLines(range(50, 90).flatMap((n) => [restPull(n), restInline(n, {}, n)]));
  const { cwd, run, rebuild } = team(reviewed(1, 6, [ASKS.tests]), { "dump.jsonl": dump, "AGENTS.md": "Ours.\n" });
  writeFileSync(join(cwd, "precedent-report.html"), "The last report.");
  await run("mine", "--offline", "--yes");
  rebuild(reviewed(1, 12, Object.values(ASKS)));
  return () => {
    const copy = folder();
    cpSync(cwd, copy, { recursive: true });
    return copy;
  };
}

function stateOf(cwd) {
  const store = openStore(join(cwd, "data/reviews.db"), "write");
  expect(store.pragma("integrity_check", { simple: true })).toBe("ok");
  const history = contents(store);
  store.close();
  const files = Object.entries(snapshot(cwd)).filter(([path]) => !path.startsWith("data"));
  // The report names the skill's folder in full, and each copy of the project is in another.
  return { history, files: Object.fromEntries(files.map(([path, text]) => [path, text.replaceAll(cwd, "")])) };
}

function expectOldOrNew(cwd, before, after) {
  const { history, files } = stateOf(cwd);
  expect([before.history, after.history]).toContainEqual(history);
  for (const path of Object.keys(after.files)) expect([before.files[path], after.files[path]]).toContain(files[path]);
  expect(readSkill(join(cwd, SKILL)).rules).not.toEqual([]);
}

/** Stands for the ten seconds after which a dead process's lock expires. */
function expireLock(cwd) {
  const lock = join(cwd, "generated-skills/.widgets-review-all.lock");
  if (existsSync(lock)) utimesSync(lock, 0, 0);
}

describe.skipIf(process.platform === "win32")("a writing command", () => {
  test.each(WRITERS)("%s survives kills and a lack of room, and can be run again", async (command, kind) => {
    const args = command.split(" ");
    const project = await projects();
    const clean = project();
    const before = stateOf(clean);
    const unbroken = await precedent(args, { cwd: clean, env: WATCHER });
    const after = stateOf(clean);
    expect(unbroken.code).toBe(0);
    expect(after).not.toEqual(before);

    const writes = JSON.parse(unbroken.stderr.trim().split("\n").at(-1))[kind];
    for (const point of fc.sample(fc.noBias(fc.integer({ min: 1, max: writes })), { seed: 10, numRuns: KILLS })) {
      const cwd = project();
      const killed = await precedent(args, { cwd, env: { ...WATCHER, KILL_AT: `${kind}:${point}` } });
      expect(killed.signal).toBe("SIGKILL");
      expectOldOrNew(cwd, before, after);
      expireLock(cwd);
      await precedent(args, { cwd });
      expect(stateOf(cwd), `after a kill at ${kind} write ${point}`).toEqual(after);
    }

    // A limit on the size of files fails a write as a full disk does.
    const cwd = project();
    const full = spawnSync("sh", ["-c", 'ulimit -f 2; exec "$@"', "sh", process.execPath, CLI, ...args], { cwd });
    expect([full.status, String(full.stderr)]).toEqual([3, expect.stringMatching(/^error: .*free disk space.*\n$/)]);
    expectOldOrNew(cwd, before, after);
  });
});
