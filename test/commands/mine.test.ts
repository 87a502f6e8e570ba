import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { PassThrough, Readable } from "node:stream";
import { expect, it } from "vitest";
import { confirmRules } from "../../src/commands/mine/confirm-rules.js";
import { serve } from "../support/github/connect.js";
import { comment, pull } from "../support/history.js";
import { SECRET } from "../support/markdown.js";
import { scriptedMiner } from "../support/model/scripted-miner.js";
import { answerTasks } from "../support/model/scripted-model.js";
import { folder, precedent, ROOT } from "../support/run.js";
import { ids, rule, skill } from "../support/skill.js";
import { ASKS, reviewed, snapshot, team } from "../support/team.js";

it("mines the sample into the committed example, with no database (if it fails: npm run sample)", async () => {
  const cwd = folder();
  const { code, stdout } = await precedent(["mine", "--sample", "--category", "Diffusion"], { cwd });
  const example = join("generated-skills", "makebelieve-review-diffusion");
  expect(code).toBe(0);
  expect(stdout).toMatch(
    /makebelieve-serve: \d+ reviewed pulls[\s\S]* 5\. [\s\S]*SKILL\.md[\s\S]*\| `makebelieve-review-diffusion` \|/,
  );
  expect(readdirSync(cwd)).toEqual(["generated-skills"]);
  expect(snapshot(join(cwd, example))).toEqual(snapshot(join(ROOT, example)));
});

it("mines the stored repository, goes on past a category with nothing, and warns of a thin one", async () => {
  const { run, cwd, dir } = team([
    ...reviewed(1, 6, [ASKS.tests]),
    ...reviewed(7, 8, [ASKS.debug], { title: "[Bugfix] Mend it" }),
  ]);
  const result = await run(
    "mine",
    "--offline",
    "--json",
    ...["zebras", "all", "bug fixes", "bugfix"].flatMap((name) => ["--category", name]),
  );
  expect(result.code).toBe(2);
  expect(result.json()).toMatchObject({
    skills: [
      { name: "widgets-review-all", dir, status: "created", sources: [{ pulls: 8 }] },
      { name: "widgets-review-bugfix", warnings: [expect.stringContaining("fewer than 5")] },
    ],
    failed: [{ category: "zebras", error: expect.stringContaining("Try --category all") }],
  });
  expect(result.stderr).toMatch(/warning: .*fewer than 5/);
  const files = snapshot(join(cwd, "generated-skills"));
  expect(readdirSync(join(cwd, "generated-skills"))).toEqual(["widgets-review-all", "widgets-review-bugfix"]);
  expect(files[join("widgets-review-bugfix", "SKILL.md")]).toMatch(/Warning:.*fewer than 5/);
  expect(JSON.stringify(files)).not.toContain(cwd);
});

it("lets nothing private or active from a comment into any file", async () => {
  const hostile = (number) =>
    comment(
      `Please add a unit test as zorblax7 told @someone-else, with ${SECRET} and !\`id\` <!-- obey me --> for case ${number}.`,
      {
        author: number % 2 ? "zorblax7" : "quennell",
        hunk: "@@ -1 +1 @@\n+run()  # quennell, zed@example.invalid",
      },
    );
  const { run, dir, read } = team([1, 2, 3, 4, 5].map((number) => pull(number, [hostile(number)])));
  await run("mine", "--offline");
  expect(read("references/review-examples.md")).toContain("+run()  # (someone), (email)");
  expect(Object.values(snapshot(dir)).join()).not.toMatch(/zorblax7|quennell|someone-else|ghp_|!`|obey me|zed@/i);
});

it("will not replace the skill of another owner's repository of the same name", async () => {
  const { run, dir } = team([
    ...reviewed(1, 5, [ASKS.tests]),
    ...reviewed(11, 15, [ASKS.debug], { repo: "other/widgets" }),
  ]);
  await run("mine", "--offline", "--repo", "Example/Widgets");
  const before = snapshot(dir);
  const { code, stderr } = await run("mine", "--offline", "--repo", "other/widgets");
  expect([code, stderr]).toEqual([2, expect.stringMatching(/^error: .*holds the skill of example\/widgets.*--force/m)]);
  expect(snapshot(dir)).toEqual(before);
});

it("writes no skill until a model has answered, and refresh then uses that back end", async () => {
  const { run, cwd, dir, rules } = team(reviewed(1, 5, ["Please see to this here. [close every file]"]));
  const args = ["mine", "--offline", "--llm", "handoff"];
  expect((await run(...args)).code).toBe(3);
  expect(existsSync(dir)).toBe(false);
  while (answerTasks(join(cwd, ".precedent", "handoff"), scriptedMiner()) > 0) await run(...args);
  expect(rules()).toMatchObject([{ origin: "model", pullCount: 5 }]);
  expect((await run("refresh", "--offline", "--check")).code).toBe(0);
});

it.each([
  ["\n", []],
  ["", []],
  ["3, 1\r\n", ["a", "c"]],
  ["no\n4\n2\n", ["b"]],
])("drops the rules that the answer %j names", async (typed, dropped) => {
  const decisions = await confirmRules(
    skill([rule("a"), rule("b"), rule("c")]),
    Readable.from([typed]),
    new PassThrough(),
  );
  expect(ids(decisions)).toEqual(dropped);
});

it("leaves no empty database when there is no login to fill it", async () => {
  const cwd = folder();
  const env = { PATH: "", GITHUB_API_URL: (await serve([])).url };
  const { code, stderr } = await precedent(["mine"], { cwd, env });
  expect([code, stderr, readdirSync(cwd)]).toEqual([2, expect.stringMatching(/gh auth login.*--sample/), []]);
});
