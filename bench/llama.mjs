// Mines a tiny invented history through a real llama-server. It proves the protocol, not the quality.
//   node bench/llama.mjs MODEL.gguf [LLAMA_SERVER]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { llmSettings } from "../dist/config/llm-settings.js";
import { miningSettings } from "../dist/config/mining-settings.js";
import { ALL } from "../dist/config/resolve-category.js";
import { createModel } from "../dist/llm/create-model.js";
import { describeUsage } from "../dist/llm/describe-usage.js";
import { BadReply } from "../dist/llm/failures.js";
import { memoryCache } from "../dist/llm/memory-cache.js";
import { openBackend } from "../dist/llm/open-backend.js";
import { mineSkill } from "../dist/mining/mine-skill.js";

const CONTEXT = 4096;
const COMMENTS = [
  "Please add a unit test for this function.",
  "Can you add a unit test for the empty case?",
  "This fix needs a unit test.",
  "Use the logger here instead of print.",
];

const [modelFile, program = "llama-server"] = process.argv.slice(2);
if (!modelFile) {
  console.log(
    "Skipped: give the path of a small instruct model in GGUF, and of llama-server if it is not on the PATH.",
  );
  process.exit(0);
}

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

async function waitUntilReady(url, server) {
  while (server.exitCode === null) {
    const response = await fetch(`${url}/health`).catch(() => undefined);
    if (response?.ok) return;
    await sleep(500);
  }
  throw new Error(`${program} exited with ${server.exitCode}.`);
}

const REPO = "example/widgets";

function history() {
  const pulls = COMMENTS.map((body, index) => {
    const [number, time] = [index + 1, `2025-01-0${index + 1}T00:00:00Z`];
    const place = { repo: REPO, pull: number, kind: "inline", path: "widgets.py", threadId: `${number}` };
    const comment = {
      ...place,
      commentId: `${number}`,
      url: `comment ${number}`,
      author: "reviewer",
      createdAt: time,
      body,
    };
    const dates = { createdAt: time, mergedAt: time };
    return {
      repo: REPO,
      number,
      title: "Change a widget",
      author: "author",
      state: "merged",
      files: ["widgets.py"],
      ...dates,
      comments: [comment],
    };
  });
  return { pulls, withComments: (some) => some, mentions: () => () => 0 };
}

async function mine(url, cache) {
  const settings = llmSettings.parse({ backend: "openai-compatible", url, model: basename(modelFile, ".gguf") });
  const setup = { ...settings, cache, contextTokens: CONTEXT, answerTokens: 600, concurrency: 1, onNote: console.log };
  const model = createModel(await openBackend(settings, console.log, {}), setup);
  try {
    const request = { name: "bench", category: ALL, settings: miningSettings.parse({}), model };
    const rules = (await mineSkill(history(), request)).skill?.rules ?? [];
    for (const { title, pullCount } of rules) console.log(`  ${title} (${pullCount} pulls)`);
    console.log(`${rules.length} rules.`);
    return true;
  } catch (error) {
    // A tiny model often skips a comment or rambles. That it is caught and reported is part of the protocol.
    if (!(error instanceof BadReply)) throw error;
    console.log(error.message);
    return false;
  } finally {
    console.log(`Used: ${describeUsage(model.usage())}.`);
  }
}

/** The server must enforce a schema, and its two ways of failing must be recognised. */
async function probe(url) {
  const settings = llmSettings.parse({ backend: "openai-compatible", url, model: "any" });
  const backend = await openBackend(settings, console.log, {});
  const schema = {
    type: "object",
    properties: { a: { type: "string", enum: ["heron", "otter"] } },
    required: ["a"],
    additionalProperties: false,
  };
  const send = (data, maxTokens) => backend.send({ name: "probe", instructions: "Answer.", data, schema }, maxTokens);
  const { text, tokens } = await send("Hello", 50);
  console.log(
    `Constrained reply: ${JSON.stringify(JSON.parse(text))}, ${tokens.input} tokens in, ${tokens.output} out.`,
  );
  if (!schema.properties.a.enum.includes(JSON.parse(text).a)) throw new Error("The schema was not enforced.");
  const problems = [(await send("Hello", 2)).problem, (await send("word ".repeat(2 * CONTEXT), 50)).problem];
  console.log(`With 2 tokens to answer in: ${problems[0]}.\nWith twice the context: ${problems[1]}.`);
  if (!/cut off/.test(problems[0]) || !/does not fit/.test(problems[1]))
    throw new Error("A failure was not recognised.");
}

const port = await freePort();
const url = `http://127.0.0.1:${port}`;
const flags = { "--model": modelFile, "--host": "127.0.0.1", "--port": port, "--ctx-size": CONTEXT, "--threads": 1 };
const server = spawn(program, [...Object.entries(flags).flat(), "--parallel", 1, "--seed", 1], { stdio: "ignore" });
try {
  await once(server, "spawn");
  await waitUntilReady(url, server);
  await probe(url);
  const cache = memoryCache();
  if (await mine(url, cache)) await mine(url, cache);
} finally {
  server.kill();
}
