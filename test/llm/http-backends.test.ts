import { describe, expect, it } from "vitest";
import { anthropicError, completion, message, modelServer, openaiError } from "../support/model/model-server.js";
import { ANSWER, modelOn, question } from "../support/model/questions.js";

const KEY = "a-key-that-must-stay-secret";
const SCHEMA = {
  type: "object",
  properties: { verdict: { type: "string", enum: ["yes", "no"] }, count: { type: "integer" } },
  required: ["verdict", "count"],
  additionalProperties: false,
};

async function serve(backend, replies, settings = {}) {
  const server = await modelServer((_, index) => replies[Math.min(index, replies.length - 1)]);
  const env = { ANTHROPIC_API_KEY: KEY, OPENAI_API_KEY: KEY };
  const model = await modelOn({ backend, url: server.url, model: "small", ...settings }, env);
  return { ...server, model, failure: () => model.ask(question()).catch((error) => error) };
}

const WIRES = {
  anthropic: {
    ok: message(ANSWER),
    bad: {
      "cut off": message('{"verdict":"ye', "max_tokens"),
      refused: message(ANSWER, "refusal"),
      schema_enforcement_failed: message(ANSWER, "schema_enforcement_failed"),
      "not JSON": message("verdict: yes"),
      "does not fit the model's context": anthropicError(400, "invalid_request_error", "prompt is too long: 9 > 8"),
    },
    busy: [anthropicError(429, "rate_limit_error", "Slow down"), anthropicError(529, "overloaded_error", "Overloaded")],
    broke: anthropicError(429, "rate_limit_error", "Spend limit", { error_code: "enforced_spend_limit_reached" }),
    denied: anthropicError(401, "authentication_error", `invalid key ${KEY}`),
  },
  "openai-compatible": {
    ok: completion(ANSWER),
    bad: {
      "cut off": completion('{"verdict":"ye', { finish_reason: "length" }),
      refused: completion("", { refusal: "I cannot help with that." }),
      "refused to answer": completion(ANSWER, { finish_reason: "content_filter" }),
      "does not fit the schema": completion({ verdict: "yes", count: -1 }),
      "does not fit the model's context": openaiError(400, "exceed", "the request exceeds the available context size"),
    },
    busy: [openaiError(429, "rate_limit_exceeded", "Slow down"), openaiError(503, "unavailable", "Queue is full")],
    broke: openaiError(429, "insufficient_quota", "You exceeded your quota"),
    denied: openaiError(401, "invalid_api_key", `Incorrect API key provided: ${KEY}`),
  },
};

describe.each(Object.entries(WIRES))("%s", (backend, wire) => {
  it("answers, and reports the server's own count of tokens", async () => {
    const { model, requests } = await serve(backend, [wire.ok]);
    expect(await model.ask(question())).toEqual(ANSWER);
    expect(model.usage()).toMatchObject({ calls: 1, inputTokens: 700, outputTokens: 30, estimated: false });
    expect(requests[0].headers.authorization).toBe(`Bearer ${KEY}`);
    expect(JSON.stringify(requests[0].body)).not.toContain(KEY);
  });

  it("counts the tokens itself when the server's usage has no counts", async () => {
    const { model, requests } = await serve(backend, [{ body: { ...wire.ok.body, usage: {} } }]);
    await model.ask(question());
    await model.ask(question("Another?"));
    expect(model.usage()).toMatchObject({ calls: 2, outputTokens: 22, estimated: true });
    expect(requests[1].body.max_tokens).toBe(requests[0].body.max_tokens);
  });

  it.each(Object.entries(wire.bad))("tries twice, then reports: %s", async (problem, reply) => {
    const { failure, requests } = await serve(backend, [reply]);
    expect(await failure()).toMatchObject({ exitCode: 3, message: expect.stringContaining(problem) });
    expect(requests).toHaveLength(2);
  });

  it("waits out a rate limit and an overload", async () => {
    const { model, requests } = await serve(backend, [...wire.busy, wire.ok]);
    expect(await model.ask(question())).toEqual(ANSWER);
    expect(requests).toHaveLength(3);
  });

  it("tries again when the reply breaks off", async () => {
    const cut = (response) => {
      response.writeHead(200, { "content-type": "application/json", "content-length": 500 });
      response.write("{", () => response.destroy());
    };
    const { model } = await serve(backend, [cut, wire.ok]);
    expect(await model.ask(question())).toEqual(ANSWER);
  });

  it("does not retry when the credit is spent, and sends nothing more", async () => {
    const { failure, model, requests } = await serve(backend, [wire.broke]);
    expect(await failure()).toMatchObject({ exitCode: 3 });
    await expect(model.ask(question("Another?"))).rejects.toThrow("429");
    expect(requests).toHaveLength(1);
  });

  it("names the variable of a bad key, and never the key", async () => {
    const error = await (await serve(backend, [wire.denied])).failure();
    expect(error).toMatchObject({ exitCode: 2, message: expect.stringMatching(/Check \w+_API_KEY\.$/) });
    expect(error.message).not.toContain(KEY);
  });

  it.each([
    [{ status: 502, body: "<html>\n<body>Bad gateway</body></html>" }, "502 with a web page"],
    [{ body: "<html>Sign in</html>" }, "its reply is not a"],
    [{ body: {} }, "its reply is not a"],
  ])("explains a reply that is not the API's in one line", async (reply, text) => {
    const error = await (await serve(backend, [reply])).failure();
    expect(error).toMatchObject({ exitCode: 3, message: expect.stringContaining(text) });
    expect(error.message).not.toMatch(/[\n<]/);
  });

  it.each(["localhost:8000", "ftp://127.0.0.1/", "http://me:pw@127.0.0.1/"])("refuses the address %s", async (url) => {
    await expect(modelOn({ backend, url, model: "m" })).rejects.toMatchObject({ exitCode: 2 });
  });
});

describe("the request", () => {
  it("to Anthropic constrains the output, with no sampling parameter and no tool", async () => {
    const { model, requests } = await serve("anthropic", [message(ANSWER)], { verifierModel: "large" });
    await model.ask(question("x", { tier: "verifier" }));
    expect(requests[0].path).toBe("/v1/messages");
    expect(requests[0].body).toEqual({
      model: "large",
      max_tokens: 20_000,
      system: expect.stringContaining('"verdict"'),
      messages: [{ role: "user", content: '<data>\n{\n"text": "x"\n}\n</data>' }],
      output_config: { format: { type: "json_schema", schema: SCHEMA } },
    });
  });

  it.each(["", "/", "/v1", "/v1/", "/v1/chat/completions"])(
    "to a compatible server at '%s' is strict",
    async (path) => {
      const { url, requests } = await modelServer(() => completion(ANSWER));
      await (await modelOn({ backend: "openai-compatible", url: url + path, model: "m" })).ask(question());
      expect(requests[0].path).toBe("/v1/chat/completions");
      expect(requests[0].body).toMatchObject({
        max_tokens: 4096,
        response_format: {
          type: "json_schema",
          json_schema: { name: "preamble", strict: true, schema: SCHEMA },
        },
      });
    },
  );
});

it("warns when Ollama has read only part of a prompt", async () => {
  const { model } = await serve("openai-compatible", [completion(ANSWER, { system_fingerprint: "fp_ollama" })]);
  await model.ask(question("short"));
  expect(model.notes).toEqual([]);
  await model.ask(question("long ".repeat(3000)));
  expect(model.notes).toEqual([expect.stringContaining("OLLAMA_CONTEXT_LENGTH")]);
});

it.each([
  [{ backend: "anthropic" }, "ANTHROPIC_API_KEY"],
  [{ backend: "openai-compatible", model: "m" }, "--llm-url"],
  [{ backend: "openai-compatible", url: "http://127.0.0.1:9" }, "--model"],
])("says what %j lacks before any work", async (settings, text) => {
  await expect(modelOn(settings)).rejects.toMatchObject({ exitCode: 2, message: expect.stringContaining(text) });
});
