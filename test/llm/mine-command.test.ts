import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { comment, pull, REPO, storeOf } from "../support/history.js";
import { completion, modelServer } from "../support/model/model-server.js";
import { scriptedMiner } from "../support/model/scripted-miner.js";
import { answerTasks, dataOf } from "../support/model/scripted-model.js";
import { folder, precedent } from "../support/run.js";

const asking = (number) => pull(number, [comment(`Please change part ${number}. [close files on error paths]`)]);

function project(files) {
  const cwd = folder(files);
  const add = (...numbers) => storeOf(numbers.map(asking), join(cwd, "reviews.db")).close();
  add(1, 2, 3, 4, 5);
  const rulesFile = join(cwd, "generated-skills", "widgets-review-all", "rules.json");
  return {
    cwd,
    add,
    rules: () => (existsSync(rulesFile) ? readFileSync(rulesFile, "utf8") : undefined),
    mine: (...args) =>
      precedent(["mine", "--category", "all", "--repo", REPO, "--offline", "--db", "reviews.db", ...args], { cwd }),
  };
}

it("mines through handoff, round by round, and writes nothing before the last", async () => {
  const { cwd, mine, rules } = project();
  for (const step of ["read", "detectors"]) {
    const run = await mine("--llm", "handoff", "--model", "an-agent");
    expect(run).toMatchObject({ code: 3, stderr: expect.stringMatching(`\ntask: .*mining-${step}-`) });
    expect(run.stderr).toContain("\nwaiting: 1 handoff task");
    expect(rules()).toBeUndefined();
    expect(answerTasks(join(cwd, ".precedent", "handoff"), scriptedMiner())).toBe(1);
  }
  expect(await mine("--llm", "handoff", "--model", "an-agent")).toMatchObject({ code: 0 });
  expect(JSON.parse(rules()).rules).toMatchObject([{ model: "an-agent", pullCount: 5 }]);
});

it("estimates first, reruns for nothing, and keeps the last good skill when the model fails", async () => {
  let broken = false;
  const { url, requests } = await modelServer(({ body }) => {
    const call = { name: body.response_format.json_schema.name, data: dataOf(body.messages[1].content) };
    return broken ? completion('{"rules":[', { finish_reason: "length" }) : completion(scriptedMiner()(call));
  });
  const config = `llm:\n  backend: OpenAI-Compatible\n  url: ${url}\n  model: small\n`;
  const { add, mine, rules } = project({ "precedent.config.yaml": config });

  const first = await mine();
  expect(first.stderr).toMatch(/with small: about 1 call and [\d,]+ tokens[\s\S]*2 calls, 1,400 tokens in and 60 out/);
  const good = rules();
  expect(await mine()).toMatchObject({ code: 0 });
  expect(requests).toHaveLength(2);
  expect(rules()).toBe(good);

  add(6);
  broken = true;
  expect(await mine()).toMatchObject({ code: 3, stderr: expect.stringMatching(/pull\/6#.*cut off/) });
  expect(rules()).toBe(good);
});

it.each([
  [["--llm", "gpt"], "Choose one of"],
  [["--model", "small"], "Add --llm"],
  [["--llm", "handoff", "--llm-context", "100"], "at least 4096"],
])("refuses %j", async (args, text) => {
  expect(await project().mine(...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(text) });
});
