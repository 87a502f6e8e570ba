import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { InputError, importHistory, mine, openStore, readSkill, render, review } from "../../src/index.js";
import { patchOf } from "../review/support.js";
import { jsonLines, restInline, restPull } from "../support/rest.js";
import { folder } from "../support/run.js";
import { ASKS, reviewed, snapshot, team } from "../support/team.js";

const PATCH = patchOf({ "src/widget.py": "print(weights)\ntorch.load(p, weights_only=False)\n" });
const pullCounts = (skill) => skill.rules.map(({ pullCount }) => pullCount);

test("mines, renders and reviews as the commands do, and writes nothing", async () => {
  const { cwd, db, dir, run } = team(reviewed(1, 8, [ASKS.tests, ASKS.debug]), { "a.diff": PATCH });
  const bytes = readFileSync(db);
  const store = openStore(db, { readonly: true });
  const skill = await mine(store);
  const result = await review(PATCH, { skills: [skill], store });
  store.close();
  expect(readFileSync(db).equals(bytes)).toBe(true);

  await run("mine", "--offline", "--yes");
  const { "rules.json": rules, ...markdown } = render(skill);
  expect(Object.keys(markdown)).toHaveLength(4);
  expect(snapshot(dir)).toMatchObject(markdown);
  expect(readSkill(folder({ "rules.json": rules })).rules).toEqual(readSkill(dir).rules);
  const { findings } = (await run("review", "--diff", join(cwd, "a.diff"), "--json")).json();
  expect(findings).not.toEqual([]);
  expect(result.findings).toEqual(findings);
});

test("takes a category, dates and a config", async () => {
  const pulls = [...reviewed(1, 6, [ASKS.tests], { labels: ["gears"] }), ...reviewed(7, 12, [ASKS.tests])];
  const { cwd, db } = team(pulls, { "own.yaml": "categories:\n  machinery:\n    labels: [gears]\n" });
  const store = openStore(db);
  expect(pullCounts(await mine(store, { since: "3 Jan 2025", until: "2025-01-09" }))).toEqual([7]);
  expect(pullCounts(await mine(store, { category: "Machinery", config: join(cwd, "own.yaml") }))).toEqual([6]);
  store.close();
});

test("imports the good records and lists the bad", async () => {
  const cwd = folder({ "dump.jsonl": `${jsonLines([restPull(1), restInline(1)])}{oops\n` });
  const store = openStore(join(cwd, "new.db"));
  expect(await importHistory(store, [cwd])).toMatchObject({ comments: { added: 1 }, problems: [{ line: 3 }] });
  store.close();
});

test("bad input is an InputError", async () => {
  const store = openStore(":memory:");
  expect(() => openStore(join(folder(), "none.db"), { readonly: true })).toThrow(InputError);
  await expect(mine(store)).rejects.toThrow(InputError);
  await expect(mine(store, { since: "01/02/2025" })).rejects.toThrow(InputError);
  await expect(review("no diff", { skills: [] })).rejects.toThrow(InputError);
});
