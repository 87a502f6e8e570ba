import OpenAI from "openai";
import type { LlmSettings } from "../../config/llm-settings.js";
import { InputError } from "../../errors.js";
import { type Backend, type ModelCall, type ModelReply, partsOf, promptOf, REFUSED, TRUNCATED } from "../backend.js";
import { tokensOf } from "../count-tokens.js";
import { explainFailure, parseServerUrl, patientFetch, tokensIn } from "./http.js";

const HOSTED = { contextTokens: 120_000, answerTokens: 24_000, concurrency: 4 };
const SELF_HOSTED = { contextTokens: 16_384, answerTokens: 16_384, concurrency: 2 };

export function openaiBackend(settings: LlmSettings, env: NodeJS.ProcessEnv, onNote: (text: string) => void): Backend {
  const server = settings.url || env.OPENAI_BASE_URL;
  if (!server) {
    throw new InputError("--llm openai-compatible needs a server. Add --llm-url, such as http://localhost:11434/v1.");
  }
  const url = parseServerUrl(server);
  const { model } = settings;
  if (!model) throw new InputError("--llm openai-compatible needs a model. Add --model with the server's name for it.");
  const key = env.OPENAI_API_KEY?.trim();
  const hosted = /(^|\.)openai(\.azure)?\.com$/.test(url.hostname);
  const client = new OpenAI({
    baseURL: url.href.replace(/\/(chat\/completions\/?)?$/, "") + (url.pathname === "/" ? "/v1" : ""),
    // The SDK insists on a key, and a local server ignores it.
    apiKey: key || "none",
    timeout: settings.timeoutSeconds * 1000,
    fetch: patientFetch,
    logLevel: "off",
  });
  let warned = false;

  return {
    name: "openai-compatible",
    limits: hosted ? HOSTED : SELF_HOSTED,
    async send(call, maxTokens) {
      const [system, ...user] = partsOf(call);
      try {
        const completion = await client.chat.completions.create({
          model: call.model ?? model,
          messages: [
            { role: "system", content: system },
            { role: "user", content: user.join("\n\n") },
          ],
          response_format: { type: "json_schema", json_schema: { name: call.name, schema: call.schema, strict: true } },
          // OpenAI's newer models refuse the old name, and Ollama reads no other.
          ...(hosted ? { max_completion_tokens: maxTokens } : { max_tokens: maxTokens }),
        });
        const reply = replyOf(completion);
        if (!warned && wasCut(call, completion)) {
          warned = true;
          onNote("warning: Ollama seems to have cut the prompt. Raise OLLAMA_CONTEXT_LENGTH, or lower --llm-context.");
        }
        return reply;
      } catch (error) {
        return explainFailure(error, { url, key, keyVariable: "OPENAI_API_KEY" });
      }
    },
  };
}

function replyOf(completion: Partial<OpenAI.ChatCompletion> | undefined): ModelReply {
  const choice = completion?.choices?.[0];
  if (!choice?.message) throw new Error("its reply is not a chat completion");
  const usage = completion?.usage;
  return {
    text: choice.message.content ?? "",
    problem: problemOf(choice),
    tokens: tokensIn(usage?.prompt_tokens, usage?.completion_tokens),
  };
}

function problemOf({ finish_reason, message }: OpenAI.ChatCompletion.Choice): string | undefined {
  if (finish_reason === "length") return TRUNCATED;
  return finish_reason === "content_filter" || message.refusal ? REFUSED : undefined;
}

/** Ollama drops what does not fit its context and says so only in its own log. */
function wasCut(call: ModelCall, { system_fingerprint, usage }: OpenAI.ChatCompletion): boolean {
  const sent = tokensOf(promptOf(call));
  return system_fingerprint === "fp_ollama" && (usage?.prompt_tokens ?? sent) < sent / 2.5;
}
