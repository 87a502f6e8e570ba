import { join } from "node:path";
import { expect, it } from "vitest";
import { writeSkill } from "../../../src/mining/evolve/plan-skill.js";
import { folder } from "../../support/run.js";
import { draft, REPO, rule } from "../../support/skill.js";

it("warns when rules mined with no model replace a model's", async () => {
  const dir = join(folder(), "widgets-review-all");
  const mine = async (llm) =>
    (await writeSkill(dir, draft([rule("alpha")], { settings: { repos: [REPO], llm } }), {})).warnings;
  expect(await mine({ backend: "claude" })).toEqual([]);
  expect(await mine()).toEqual([expect.stringContaining("mine again with --llm claude")]);
  expect(await mine()).toEqual([]);
});
