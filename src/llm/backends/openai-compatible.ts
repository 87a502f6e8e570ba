import OpenAI from "openai";
import type { LlmSettings } from "../../config/llm-settings.js";
import { InputError } from "../../errors.js";
import { type Backend, type ModelCall, type ModelReply, partsOf, promptOf, TOO_LONG } from "../backend.js";
import { tokensOf } from "../count-tokens.js";
import { adaptingSender, REMEDIES, type RequestForm, schemaFor } from "./adapt-request.js";
import { fetchWhole, notAnAnswer, parseServerUrl, tokensIn } from "./http.js";
import { completionSchema, fillsContext, readChoice } from "./read-completion.js";

/** No reply says that a context is larger than we took it for, so these defaults alone go by the address. */
const AT_OPENAI = { contextTokens: 120_000, answerTokens: 24_000, concurrency: 4 };
const ELSEWHERE = { contextTokens: 16_384, answerTokens: 16_384, concurrency: 2 };

/** Our count errs high, but by less than this for any tokeniser. */
const MAX_OVERCOUNT = 2.5;

export function openaiBackend(settings: LlmSettings, env: NodeJS.ProcessEnv, onNote: (text: string) => void): Backend {
  const server = settings.url || env.OPENAI_BASE_URL;
  if (!server) {
    throw new InputError("--llm openai-compatible needs a server. Add --llm-url, such as http://localhost:11434/v1.");
  }
  const url = parseServerUrl(server);
  const { model } = settings;
  if (!model) throw new InputError("--llm openai-compatible needs a model. Add --model with the server's name for it.");
  const key = env.OPENAI_API_KEY?.trim();
  const client = new OpenAI({
    baseURL: url.origin + (url.pathname === "/" ? "/v1" : url.pathname.replace(/\/(chat\/completions\/?)?$/, "")),
    // The SDK insists on a key, and a local server ignores it.
    apiKey: key || "none",
    timeout: settings.timeoutSeconds * 1000,
    fetch: fetchWhole,
    logLevel: "off",
  });
  let warned = false;

  async function send(call: ModelCall, form: RequestForm): Promise<ModelReply> {
    const apiVersion = url.searchParams.get("api-version") ?? form.apiVersion;
    const body = await client.post("/chat/completions", {
      body: { model: call.model ?? model, ...requestFor(call, form) },
      query: apiVersion ? { "api-version": apiVersion } : undefined,
      headers: form.keyHeader ? { authorization: null, "api-key": key } : undefined,
    });
    const completion = completionSchema.safeParse(body).data;
    if (!completion) throw notAnAnswer(body);
    const tokens = tokensIn(completion.usage?.prompt_tokens, completion.usage?.completion_tokens);
    const sent = tokensOf(promptOf(call));
    const read = tokens?.input ?? sent;
    if (
      !warned &&
      completion.system_fingerprint === "fp_ollama" &&
      (fillsContext(read, sent) || sent > read * MAX_OVERCOUNT)
    ) {
      warned = true;
      onNote("warning: Ollama seems to have cut the prompt. Raise OLLAMA_CONTEXT_LENGTH, or lower --llm-context.");
    }
    if (fillsContext(read, sent))
      return { text: "", problem: `${TOO_LONG}; the server read ${read} tokens of it`, tokens };
    return { ...readChoice(completion.choices[0]), tokens };
  }

  const { keyHeader, ...remedies } = REMEDIES;
  const service = { url, key, keyVariable: "OPENAI_API_KEY" };
  return {
    name: "openai-compatible",
    limits: /(^|\.)openai(\.azure)?\.com$/.test(url.hostname) ? AT_OPENAI : ELSEWHERE,
    send: adaptingSender(send, [...(key ? [keyHeader] : []), ...Object.values(remedies)], service),
  };
}

/** No temperature is sent, because reasoning models refuse one. `max_tokens` is tried first, as Ollama ignores the other. */
function requestFor(call: ModelCall, form: RequestForm) {
  const [system, ...user] = partsOf(call);
  const schema = schemaFor(call, form);
  const jsonMode = form.format === "jsonMode" ? { type: "json_object" } : undefined;
  return {
    messages: form.systemRole
      ? [
          { role: "system", content: system },
          { role: "user", content: user.join("\n\n") },
        ]
      : [{ role: "user", content: promptOf(call) }],
    response_format: schema
      ? { type: "json_schema", json_schema: { name: call.name, schema, strict: true } }
      : jsonMode,
    [form.maxTokensName]: form.maxTokens,
    stream: form.stream || undefined,
  };
}
