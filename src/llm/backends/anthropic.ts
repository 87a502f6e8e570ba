import Anthropic from "@anthropic-ai/sdk";
import type { LlmSettings } from "../../config/llm-settings.js";
import { InputError } from "../../errors.js";
import { type Backend, type ModelCall, type ModelReply, partsOf, REFUSED, TOO_LONG, TRUNCATED } from "../backend.js";
import { digest } from "../digest.js";
import { adaptingSender, REMEDIES, type RequestForm, schemaFor } from "./adapt-request.js";
import { fetchWhole, notAnAnswer, parseServerUrl, tokensIn } from "./http.js";

/** The newest Sonnet that the documentation of structured outputs lists. */
const DEFAULT_MODEL = "claude-sonnet-5-5";

const BREAKPOINT = { cache_control: { type: "ephemeral" } } as const;

const STOP_PROBLEMS: Partial<Record<Anthropic.StopReason, string>> = {
  max_tokens: TRUNCATED,
  refusal: REFUSED,
  model_context_window_exceeded: TOO_LONG,
};

export function anthropicBackend(settings: LlmSettings, env: NodeJS.ProcessEnv): Backend {
  const server = settings.url || env.ANTHROPIC_BASE_URL;
  const key = (env.ANTHROPIC_API_KEY || env.ANTHROPIC_AUTH_TOKEN)?.trim();
  if (!key && !server) {
    throw new InputError("--llm anthropic needs a key. Set ANTHROPIC_API_KEY, or use your login with --llm claude.");
  }
  const url = parseServerUrl(server || "https://api.anthropic.com");
  const client = new Anthropic({
    baseURL: url.origin + url.pathname.replace(/\/(v1(\/messages)?\/?)?$/, ""),
    // Without a key the SDK would look for other credentials, which are not meant for the user's own server.
    apiKey: key || "none",
    timeout: settings.timeoutSeconds * 1000,
    fetch: fetchWhole,
    logLevel: "off",
  });

  async function sendAs(call: ModelCall, form: RequestForm): Promise<ModelReply> {
    const [system, ...user] = partsOf(call);
    const blocks = user.map((text, index) => ({ type: "text" as const, text, ...(index === 0 && BREAKPOINT) }));
    const schema = schemaFor(call, form);
    const request = {
      model: call.model ?? DEFAULT_MODEL,
      max_tokens: form.maxTokens,
      system,
      messages: [{ role: "user" as const, content: call.shared ? blocks : call.data }],
      output_config: schema && { format: { type: "json_schema" as const, schema } },
    };
    const headers = form.keyHeader ? { authorization: null, "x-api-key": key } : undefined;
    return replyOf(await client.messages.create(request, { headers }));
  }
  const remedies = [...(key && server ? [REMEDIES.keyHeader] : []), REMEDIES.maxTokens, REMEDIES.format];
  const send = adaptingSender(sendAs, remedies, { url, key, keyVariable: "ANTHROPIC_API_KEY" });

  const cacheWriters = new Map<string, Promise<unknown>>();
  return {
    name: "anthropic",
    defaultModel: DEFAULT_MODEL,
    limits: { contextTokens: 120_000, answerTokens: 20_000, concurrency: 4 },
    // A prefix can be read only once a call has written it. Calls that start together would each pay to write it.
    async send(call, maxTokens) {
      if (!call.shared) return send(call, maxTokens);
      const prefix = digest([call.model, call.schema, call.shared]);
      const writer = cacheWriters.get(prefix);
      if (writer) return writer.then(() => send(call, maxTokens));
      const reply = send(call, maxTokens);
      cacheWriters.set(prefix, reply);
      return reply;
    },
  };
}

function replyOf(message: Partial<Anthropic.Message> | undefined): ModelReply {
  if (!Array.isArray(message?.content)) throw notAnAnswer(message);
  const { content, stop_reason: stop, usage } = message;
  const cached = (usage?.cache_creation_input_tokens ?? 0) + (usage?.cache_read_input_tokens ?? 0);
  const tokens = tokensIn(usage?.input_tokens, usage?.output_tokens);
  return {
    text: content.map((block) => (block.type === "text" ? block.text : "")).join(""),
    problem: stop === "end_turn" ? undefined : (stop && STOP_PROBLEMS[stop]) || `the model stopped with ${stop}`,
    tokens: tokens && { ...tokens, input: tokens.input + cached },
  };
}
