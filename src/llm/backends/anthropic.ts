import Anthropic from "@anthropic-ai/sdk";
import type { LlmSettings } from "../../config/llm-settings.js";
import { InputError } from "../../errors.js";
import { type Backend, REFUSED, type Reply, TOO_LONG, TRUNCATED } from "../backend.js";
import { explainFailure, parseServerUrl, patientFetch, tokensIn } from "./http.js";

/** The newest Sonnet that the documentation of structured outputs lists. */
const DEFAULT_MODEL = "claude-sonnet-5-5";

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
    baseURL: url.href.replace(/\/(v1\/?)?$/, ""),
    // Without a key the SDK would look for other credentials, which are not meant for the user's own server.
    apiKey: key || "none",
    timeout: settings.timeoutSeconds * 1000,
    fetch: patientFetch,
    logLevel: "off",
  });

  return {
    name: "anthropic",
    defaultModel: DEFAULT_MODEL,
    limits: { contextTokens: 120_000, answerTokens: 20_000, concurrency: 4 },
    async send(call, maxTokens) {
      try {
        const message = await client.messages.create({
          model: call.model ?? DEFAULT_MODEL,
          max_tokens: maxTokens,
          system: call.instructions,
          messages: [{ role: "user", content: call.data }],
          output_config: { format: { type: "json_schema", schema: call.schema } },
        });
        return replyOf(message);
      } catch (error) {
        return explainFailure(error, { url, key, keyVariable: "ANTHROPIC_API_KEY" });
      }
    },
  };
}

function replyOf(message: Partial<Anthropic.Message> | undefined): Reply {
  if (!Array.isArray(message?.content)) throw new Error("its reply is not a message");
  const { content, stop_reason: stop, usage } = message;
  return {
    text: content.map((block) => (block.type === "text" ? block.text : "")).join(""),
    problem: stop === "end_turn" ? undefined : (stop && STOP_PROBLEMS[stop]) || `the model stopped with ${stop}`,
    tokens: tokensIn(usage?.input_tokens, usage?.output_tokens),
  };
}
