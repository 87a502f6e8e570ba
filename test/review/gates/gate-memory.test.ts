import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findCheckout } from "../../../src/change/target/checkout.js";
import { localChange } from "../../../src/change/target/local-change.js";
import { modeSettings } from "../../../src/config/review-settings.js";
import { keepingOutcomes, openGateMemory } from "../../../src/review/gates/gate-memory.js";
import { gatePass } from "../../../src/review/gates/gate-pass.js";
import { folder } from "../../support/run.js";
import { repository } from "./repository.js";

test("a gate runs once in the rounds of a handoff, and again for a new commit or a new review", async () => {
  const [repo, handoffDir] = [repository({ "a.py": "old\n" }, { "a.py": "new\n" }), folder()];
  const log = join(handoffDir, "runs");
  const settings = modeSettings.parse({ gates: [{ name: "lint", run: `echo >> "${log}"; echo bad; exit 1` }] });
  async function runsAfterRound(incomplete) {
    const change = await localChange(await findCheckout(repo.root), { base: "main" });
    const memory = openGateMemory(handoffDir);
    const { findings } = await gatePass({ kind: "gate", settings, memory }).run({ change });
    expect(findings).toMatchObject([{ ruleId: "gate/lint", evidence: "bad" }]);
    await keepingOutcomes({ name: "model", run: () => ({ incomplete }) }, memory).run({ change });
    return readFileSync(log).length;
  }
  expect([await runsAfterRound(true), await runsAfterRound(true)]).toEqual([1, 1]);
  repo.commit("Change nothing");
  expect([await runsAfterRound(true), await runsAfterRound(false), await runsAfterRound(true)]).toEqual([2, 2, 3]);
});
