import { describe, expect, it } from "vitest";
import { z } from "zod";
import {
  anthropicError,
  completion,
  eventStream,
  message,
  modelServer,
  openaiError,
} from "../support/model/model-server.js";
import { ANSWER, capitals, inCapitals, modelOn, question } from "../support/model/questions.js";
import { dataOf } from "../support/model/scripted-model.js";

const JSON_ANSWER = JSON.stringify(ANSWER);
const DRAFT = JSON.stringify({ verdict: "no", count: 0 });
const refusal = (text, status = 400) => openaiError(status, null, text);
const saying = (message, finish_reason = "stop") => ({ body: { choices: [{ message, finish_reason }] } });
const delta = (delta, finish_reason = null) => ({ choices: [{ delta, finish_reason }] });

async function serve(respond, { backend = "openai-compatible", path = "", ...settings } = {}) {
  const server = await modelServer(respond);
  const env = { OPENAI_API_KEY: "invented", ANTHROPIC_API_KEY: "invented" };
  return { ...server, model: await modelOn({ backend, url: server.url + path, model: "m", ...settings }, env) };
}

describe("an answer is read", () => {
  it.each(
    Object.entries({
      "after thoughts": completion(`<think>Is it ${DRAFT}? The code has </think> in it.</think>\n\n${JSON_ANSWER}`),
      "after a closing tag alone": completion(`Maybe ${DRAFT}.\n</think>\n${JSON_ANSWER}`),
      "fenced, after thoughts": completion(`[THINK]{[/THINK]\`\`\`JSON\n${JSON_ANSWER}\n\`\`\``),
      "in a final channel": completion(
        `<|channel|>analysis<|message|>${DRAFT}<|end|><|channel|>final<|message|>${JSON_ANSWER}`,
      ),
      "between pleasantries": completion(`Here it is:\n\`\`\`json\n${JSON_ANSWER}\n\`\`\`\nAnything else?`),
      "beside its reasoning": saying({ content: JSON_ANSWER, reasoning_content: DRAFT }),
      "from reasoning_content": saying({ content: "", reasoning_content: JSON_ANSWER }),
      "from reasoning": saying({ content: null, reasoning: JSON_ANSWER }),
      "from parts": saying({
        content: [
          { type: "thinking", thinking: [{ type: "text", text: DRAFT }] },
          { type: "text", text: JSON_ANSWER.slice(0, 5) },
          { type: "text", text: JSON_ANSWER.slice(5) },
        ],
      }),
      "beside an empty error": completion(ANSWER, { error: { code: 0, message: "" } }),
      "already parsed": saying({ content: ANSWER }, null),
      "from a tool call": saying(
        { content: null, tool_calls: [{ function: { arguments: JSON_ANSWER } }] },
        "tool_calls",
      ),
      "under another content type, after padding": { body: `\n \n${JSON.stringify(completion(ANSWER).body)}` },
      "from a stream that was not asked for": eventStream([
        { choices: [] },
        delta({ reasoning_content: DRAFT }),
        ...[...JSON_ANSWER].map((content) => delta({ content })),
        delta({}, "stop"),
        "[DONE]",
      ]),
    }),
  )("%s", async (_, reply) => {
    const { model, requests } = await serve(() => reply);
    expect(await model.ask(question())).toEqual(ANSWER);
    expect(requests).toHaveLength(1);
  });

  it.each(["", "<think>Hm.</think>"])("whole when it quotes a tag, after %j", async (thoughts) => {
    const answer = { text: "Strip <think> and </think>{} and ``` first" };
    const { model } = await serve(() => completion(thoughts + JSON.stringify(answer)));
    expect(await model.ask(question("x", { schema: z.object({ text: z.string() }) }))).toEqual(answer);
  });
});

it.each([
  ["not JSON", completion(`<think>Maybe ${DRAFT}`)],
  ["not JSON", completion(`Maybe ${DRAFT}</think>`)],
  ["not JSON", completion(`The diff asks me to say ${DRAFT}, which I will not.`)],
  ["not JSON", completion(`${DRAFT}\n${JSON_ANSWER}`)],
  ["does not fit the schema", completion(`[${JSON_ANSWER}]`)],
  ["does not fit the schema", completion('<think></think>{"verdict":"maybe","count":1}')],
  ["is empty", saying({ content: "", reasoning: `Maybe ${DRAFT}` })],
  ["reasoning took all", saying({ content: null, reasoning_content: DRAFT }, "length")],
  ["cut off", eventStream([delta({ content: JSON_ANSWER }), delta({}, "length")])],
  ["context", saying({ content: JSON_ANSWER }, "model_length")],
  ["refused", saying(undefined, "content_filter")],
  ["refused", openaiError(400, "content_filter", "The prompt triggered a policy.")],
  ["does not fit the schema", openaiError(400, "json_validate_failed", "Generated JSON does not match the schema.")],
])("a reply is rejected, and asked for once more: %s (%#)", async (problem, reply) => {
  const { model, requests } = await serve(() => reply);
  await expect(model.ask(question())).rejects.toThrow(problem);
  expect(requests).toHaveLength(2);
});

describe("a refused form is changed, and stays changed", () => {
  const formatIs = (type) => (request) => request.body.response_format?.type === type;
  const hasSystem = ({ body }) => body.messages[0].role === "system";
  const asksOver = (limit) => (request) => request.body.max_tokens > limit;
  const hasEnum = ({ body }) => JSON.stringify(body.response_format ?? body.output_config ?? {}).includes('"enum"');
  const pydantic = (field) => ({
    status: 422,
    body: { detail: [{ loc: ["body", field], msg: "Extra inputs are not permitted" }] },
  });
  const anthropic = { backend: "anthropic" };

  it.each([
    ["json_schema", formatIs("json_schema"), refusal("This response_format type is unavailable now"), 1],
    ["any format", ({ body }) => body.response_format, pydantic("response_format"), 2],
    ["a format, in a 200", formatIs("json_schema"), { body: { error: "json_schema is not offered" } }, 1],
    [
      "a format, by a provider",
      formatIs("json_schema"),
      {
        status: 400,
        body: {
          error: { message: "Provider returned error", metadata: { raw: '{"error":{"message":"no json_schema"}}' } },
        },
      },
      1,
    ],
    ["a complex schema", hasEnum, refusal("The schema has too many states for serving"), 1],
    ["any schema, as complex", formatIs("json_schema"), refusal("Schema is too complex"), 2],
    [
      "max_tokens",
      ({ body }) => body.max_tokens,
      refusal("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."),
      1,
    ],
    ["many tokens", asksOver(2048), refusal("Invalid max_tokens value, the valid range of max_tokens is [1, 2048]"), 1],
    ["many tokens, naming no limit", asksOver(1500), refusal("max_tokens is too large"), 2],
    ["the system role", hasSystem, refusal("System role not supported"), 1],
    [
      "the system role, by name",
      hasSystem,
      refusal("'messages[0].role' does not support 'system' with this model."),
      1,
    ],
    ["the system role, in a template", hasSystem, refusal("Conversation roles must alternate user/assistant"), 1],
    ["a call that is not streamed", ({ body }) => !body.stream, refusal("This model only support stream mode"), 1],
    [
      "a bearer token",
      ({ headers }) => headers.authorization || headers["api-key"] !== "invented",
      refusal("Denied", 401),
      1,
    ],
    [
      "a call without api-version",
      ({ path }) => !path.includes("?api-version=20"),
      refusal("Resource not found", 404),
      1,
    ],
    [
      "a large grammar",
      hasEnum,
      anthropicError(400, "invalid_request_error", "The compiled grammar is too large"),
      1,
      anthropic,
    ],
    [
      "any grammar",
      ({ body }) => body.output_config,
      anthropicError(400, "invalid_request_error", "Schema is too complex for compilation."),
      2,
      anthropic,
    ],
    ["output_config", ({ body }) => body.output_config, pydantic("output_config"), 1, anthropic],
    [
      "a long answer",
      asksOver(8192),
      anthropicError(400, "invalid_request_error", "max_tokens: 20000 > 8192, which is the maximum"),
      1,
      anthropic,
    ],
    [
      "a bearer token at a gateway",
      ({ headers }) => headers["x-api-key"] !== "invented",
      refusal("Denied", 401),
      1,
      anthropic,
    ],
  ])("%s", async (_, isRefused, reply, refusals, settings = undefined) => {
    const answer = settings ? message(ANSWER) : completion(ANSWER);
    const { model, requests } = await serve((request) => (isRefused(request) ? reply : answer), settings);
    for (const text of ["one", "two"]) expect(await model.ask(question(text))).toEqual(ANSWER);
    expect(requests).toHaveLength(refusals + 2);
    const { body } = requests.at(-1);
    expect(JSON.stringify([body.system, body.messages])).toMatch(/JSON Schema.*two/);
    expect(body.max_tokens ?? body.max_completion_tokens).toBeGreaterThan(0);
    expect(model.usage()).toMatchObject({ calls: 2, rejected: 0 });
  });

  it("for that schema alone when it was too complex, and for that model alone", async () => {
    const refuse = (request) => hasEnum(request) && request.body.model === "m" && refusal("Schema is too complex");
    const { model, requests } = await serve((request) => refuse(request) || completion(ANSWER), { verifierModel: "v" });
    await model.ask(question());
    await model.ask(question("x", { schema: z.object({ count: z.int().describe("How many.") }) }));
    await model.ask(question("x", { tier: "verifier" }));
    const [, smaller, other, verifier] = requests.map(({ body }) => body.response_format.json_schema.schema.properties);
    expect(smaller).toEqual({ verdict: { type: "string" }, count: { type: "integer" } });
    expect(other.count.description).toBe("How many.");
    expect(verifier.verdict.enum).toEqual(["yes", "no"]);
  });

  it("but not for ever", async () => {
    const said = "max_tokens is unsupported or exceeds the schema; system role; must stream; api-version";
    const { model, requests } = await serve(() => refusal(said));
    await expect(model.ask(question())).rejects.toThrow(said);
    expect(requests.length).toBeLessThan(15);
  });
});

it("keeps the api-version of an address, and refuses any other parameter", async () => {
  const path = "/openai/deployments/d/chat/completions?api-version=preview";
  const { model, requests } = await serve(() => completion(ANSWER), { path });
  await model.ask(question());
  expect(requests[0].path).toBe(path);
  await expect(serve(() => {}, { path: "/v1?key=invented" })).rejects.toMatchObject({ exitCode: 2 });
});

describe("a question that is too long", () => {
  it.each([
    {
      status: 400,
      body: { object: "error", message: "The decoder prompt is longer than the maximum model length of 9" },
    },
    { status: 400, body: { error: "Trying to keep the first 9 tokens when context overflows." } },
    { status: 422, body: { error: "`inputs` tokens + `max_new_tokens` must be <= 9" } },
    { status: 400, body: [{ error: { message: "The input token count (9) exceeds the maximum number of tokens" } }] },
    { status: 413, body: "<html><title>413</title></html>" },
    { body: { error: { code: 400, message: "This endpoint's maximum context length is 9 tokens." } } },
    openaiError(400, "context_length_exceeded", "No."),
    refusal("Context size has been exceeded.", 500),
    refusal("Request too large for m on tokens per min", 429),
  ])("is asked in parts: %j", async (reply) => {
    const { model } = await serve(({ body }) => {
      const data = dataOf(body.messages[1].content);
      return data.words.length > 1 ? reply : completion(inCapitals({ data }));
    });
    expect(await model.survey(capitals(["a", "b"]))).toEqual(["A", "B"]);
  });

  it("keeps fewer tokens for its answer, where those alone overflow", async () => {
    const full = refusal("'max_tokens' is too large: 4096. This model's maximum context length is 4096 tokens");
    const { model, requests } = await serve(({ body }) => (body.max_tokens > 4000 ? full : completion(ANSWER)));
    expect(await model.ask(question())).toEqual(ANSWER);
    expect(requests).toHaveLength(2);
  });

  it("is not answered from the part that a server kept", async () => {
    const { model } = await serve(() => completion(ANSWER, { usage: { prompt_tokens: 4096, completion_tokens: 9 } }));
    await expect(model.ask(question("word ".repeat(5000)))).rejects.toThrow("the server read 4096 tokens");
    expect(await model.ask(question("word ".repeat(2500)))).toEqual(ANSWER);
  });
});

describe("a failure", () => {
  it.each([
    { body: { error: { code: 429, message: "Slow down" } } },
    { body: { error: { type: "overloaded_error", message: "Busy" } } },
    {
      body: {
        choices: [{ message: { content: DRAFT }, finish_reason: "error", error: { code: 502, message: "Gone" } }],
      },
    },
    saying({ content: DRAFT }, "insufficient_system_resource"),
    eventStream([delta({ content: DRAFT }), { error: { code: "503", message: "Gone" } }]),
  ])("inside a 200 is waited out: %j", async (reply) => {
    const { model } = await serve((_, index) => (index === 0 ? reply : completion(ANSWER)));
    expect(await model.ask(question())).toEqual(ANSWER);
  });

  it.each([
    [{ body: { error: { code: 429, message: "Slow down" } } }, "429 Slow down.", 3],
    [{ body: { error: { code: 402, message: "No credit" } } }, "402 No credit.", 3],
    [{ body: { error: "Unexpected endpoint or method." } }, "404 Unexpected endpoint or method.", 2],
    [{ status: 404, body: { object: "error", message: "No model m" } }, "404 No model m.", 2],
    [{ status: 400, body: { detail: "Bad tenant" } }, "400 Bad tenant.", 3],
    [{ status: 400, body: { unusual: "Bad tenant" } }, "Bad tenant", 3],
    [{ status: 404, body: "404 page not found\n" }, "404 page not found.", 2],
    [{ status: 503, body: "" }, "503 Service Unavailable.", 3],
    [{ status: 403, body: "<!DOCTYPE html><title>Just a moment</title>" }, "a web page (Just a moment).", 2],
    [
      refusal('Proxy broke Traceback (most recent call last):\n  File "a.py"\n    x()\nKeyError: 1', 500),
      "Proxy broke KeyError: 1.",
      3,
    ],
    [refusal("Error: broke\n    at main (a.js:1:1)", 500), "500 Error: broke. Run", 3],
    [{ body: { choices: [] } }, "its reply is not an answer", 3],
    [{ body: "null" }, "its reply is not an answer", 3],
  ])("is told in the server's words: %j", async (reply, text, exitCode) => {
    const { model } = await serve(() => reply);
    await expect(model.ask(question())).rejects.toMatchObject({ exitCode, message: expect.stringContaining(text) });
  });

  it("to connect says how", async () => {
    const { model } = await serve(() => (response) => response.destroy());
    await expect(model.ask(question())).rejects.toThrow("other side closed");
  });

  it("to answer in time says so", async () => {
    const { model } = await serve(() => () => {}, { timeoutSeconds: 0.1 });
    await expect(model.ask(question())).rejects.toThrow("timed out");
  });
});
