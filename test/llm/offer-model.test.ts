import { spawn, spawnSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { loadConfig } from "../../src/config/load-config.js";
import { comment, pull, REPO, storeOf } from "../support/history.js";
import { message, modelServer } from "../support/model/model-server.js";
import { scriptedMiner } from "../support/model/scripted-miner.js";
import { dataOf } from "../support/model/scripted-model.js";
import { CLI, folder, precedent } from "../support/run.js";

/** util-linux's `script` gives a command a pseudo-terminal. */
const SCRIPT = "/usr/bin/script";
const hasScript = spawnSync(SCRIPT, ["--version"], { encoding: "utf8" }).stdout?.includes("util-linux");

const MINE = `mine --category all --repo ${REPO} --offline --db reviews.db`;

async function project(files = {}) {
  const { url, requests } = await modelServer(({ body }) => {
    const data = dataOf(
      [body.messages[0].content]
        .flat()
        .map((part) => part.text ?? part)
        .join("\n"),
    );
    const step = data.threads ? "read" : data.entries ? "consolidate" : "detectors";
    return message(scriptedMiner()({ name: `mining-${step}`, data }));
  });
  const cwd = folder(files);
  const asking = (number) => pull(number, [comment(`Please change part ${number}. [close files on error paths]`)]);
  storeOf([1, 2, 3, 4, 5].map(asking), join(cwd, "reviews.db")).close();
  const env = { PATH: join(cwd, "bin"), HOME: cwd, ANTHROPIC_API_KEY: "invented", ANTHROPIC_BASE_URL: url };

  /** Types `answer` at the offer, and Enter at any other question. */
  function atTerminal(command, answer, more = {}) {
    const line = `"${process.execPath}" "${CLI}" ${command}`;
    const child = spawn(SCRIPT, ["-qec", line, "/dev/null"], { cwd, env: { ...env, SHELL: "/bin/sh", ...more } });
    const seen = { screen: "", sentBeforeAnswer: undefined };
    child.stdout.setEncoding("utf8").on("data", (text) => {
      seen.screen += text;
      if (seen.screen.endsWith("to drop: ")) child.stdin.write("\n");
      if (!seen.screen.endsWith("[y/N] ")) return;
      seen.sentBeforeAnswer = requests.length;
      child.stdin.write(answer);
    });
    return new Promise((resolve) => child.on("close", (code) => resolve({ code, ...seen })));
  }
  const rulesFile = join(cwd, "generated-skills", "widgets-review-all", "rules.json");
  const minedWith = () =>
    existsSync(rulesFile) && (JSON.parse(readFileSync(rulesFile, "utf8")).settings.llm?.backend ?? "none");
  return { cwd, env, requests, atTerminal, minedWith, config: () => loadConfig(join(cwd, "precedent.config.yaml")) };
}

it("offers nothing without a terminal, whatever is piped in", async () => {
  const { cwd, env, requests } = await project();
  const { code, stderr } = await precedent(MINE.split(" "), { cwd, env, input: "y\n" });
  expect([code, requests]).toEqual([0, []]);
  expect(stderr).not.toContain("[y/N]");
});

describe.skipIf(!hasScript)("at a terminal (needs util-linux's script)", () => {
  it("mine shows the estimate and the recipient, and sends after a yes", async () => {
    const { atTerminal, requests, minedWith } = await project();
    const { code, screen, sentBeforeAnswer } = await atTerminal(MINE, "y\n");
    expect(screen).toMatch(
      /ANTHROPIC_API_KEY is set.*go to 127\.0\.0\.1:\d+\. That takes about \d+ calls? and [\d,]+ tokens/s,
    );
    expect([code, sentBeforeAnswer, minedWith()]).toEqual([0, 0, "anthropic"]);
    expect(requests.length).toBeGreaterThan(0);
  });

  it.each([
    ["Enter", "\n", "none"],
    ["Ctrl-C", "\x03", false],
  ])("mine sends nothing after %s", async (_, answer, backend) => {
    const { atTerminal, requests, minedWith } = await project();
    expect(await atTerminal(MINE, answer)).toMatchObject({ sentBeforeAnswer: 0 });
    expect([requests, minedWith()]).toEqual([[], backend]);
  });

  it.each([
    ["--yes", {}],
    ["--llm none", {}],
    ["", { "precedent.config.yaml": "llm:\n  backend: none\n" }],
  ])("mine neither asks nor sends with %j and %j", async (flags, files) => {
    const { atTerminal, requests } = await project(files);
    expect(await atTerminal(`${MINE} ${flags}`, "y\n")).toMatchObject({ code: 0, sentBeforeAnswer: undefined });
    expect(requests).toEqual([]);
  });

  it("init lists what there is, starts none of it, and writes a yes into the config", async () => {
    const { cwd, atTerminal, requests, config } = await project({ "bin/codex": "#!/bin/sh\n: > ~/started\n" });
    chmodSync(join(cwd, "bin/codex"), 0o755);
    const { screen } = await atTerminal(`init --repo ${REPO} --db reviews.db`, "y\n", { OPENAI_API_KEY: "invented" });
    expect(screen).toMatch(
      /codex is installed.*--llm anthropic.*--llm-url URL --model NAME.*With --llm codex.*about \d+ call/s,
    );
    expect([config().llm.backend, requests, existsSync(join(cwd, "started"))]).toEqual(["codex", [], false]);
  });

  it("init leaves the config without a back end after a no, and makes no database to estimate from", async () => {
    const { cwd, atTerminal, config } = await project();
    expect((await atTerminal(`init --repo ${REPO}`, "n\n")).screen).toContain("Each run prints its estimate");
    expect([config().llm.backend, existsSync(join(cwd, "data"))]).toEqual(["none", false]);
  });
});
