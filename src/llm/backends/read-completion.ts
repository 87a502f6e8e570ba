import { z } from "zod";
import { type ModelReply, REFUSED, TOO_LONG, TRUNCATED } from "../backend.js";

const optionalText = z.string().nullish().catch(undefined);

/** Mistral's reasoning models answer in parts, of which some are thoughts. Cloudflare parses the answer for us. */
const contentSchema = z.union([
  z.string(),
  z
    .array(z.object({ type: z.string().default("text"), text: optionalText }))
    .transform((parts) => parts.map(({ type, text }) => (/^(output_)?text$/.test(type) && text) || "").join("")),
  z.record(z.string(), z.unknown()).transform((answer) => JSON.stringify(answer)),
]);

export const messageSchema = z
  .object({
    content: contentSchema.nullish(),
    reasoning: optionalText,
    reasoning_content: optionalText,
    refusal: optionalText,
    tool_calls: z.array(z.object({ function: z.object({ arguments: z.string() }) })).catch([]),
  })
  .transform(({ content, reasoning, reasoning_content, refusal, tool_calls }) => ({
    // A gateway gets a schema enforced by making it the one tool, and may leave the answer there.
    content: content || (tool_calls.length === 1 && tool_calls[0]?.function.arguments) || "",
    reasoning: reasoning_content || reasoning || "",
    refusal: refusal ?? "",
  }));

const choiceSchema = z.object({ message: messageSchema.nullish(), finish_reason: optionalText });

export const completionSchema = z.object({
  choices: z.tuple([choiceSchema], z.unknown()),
  usage: z.object({ prompt_tokens: z.number(), completion_tokens: z.number() }).nullish().catch(undefined),
  system_fingerprint: optionalText,
});

const ONLY_THOUGHT =
  "the model's reasoning took all the tokens of its answer (raise --llm-context and llm.answerTokens)";

const FINISH_PROBLEMS = new Map([
  ["length", TRUNCATED],
  ["max_tokens", TRUNCATED],
  ["model_length", TOO_LONG],
  ["content_filter", REFUSED],
  ["refusal", REFUSED],
  ["safety", REFUSED],
]);

export function readChoice({ message, finish_reason }: z.infer<typeof choiceSchema>): ModelReply {
  const { content = "", reasoning = "", refusal } = message ?? {};
  const problem = refusal ? REFUSED : FINISH_PROBLEMS.get(finish_reason?.toLowerCase() ?? "");
  if (content.trim()) return { text: content, problem };
  if (problem) return { text: "", problem: problem === TRUNCATED && reasoning ? ONLY_THOUGHT : problem };
  // LM Studio and vLLM can hold the reasoning to the schema, and then leave the answer there.
  return reasoning.trimStart().startsWith("{") ? { text: reasoning } : { text: "", problem: "the reply is empty" };
}

/**
 * Ollama drops what does not fit its context and says so only in its own log. The sign is a prompt that comes to a power of
 * two, give or take a template's tokens, when far more was sent. A chance hit is cleared by the retry, whose length differs.
 */
export function fillsContext(read: number, sent: number): boolean {
  const context = 2 ** Math.round(Math.log2(read));
  return context >= 2048 && Math.abs(read - context) <= 8 && sent > read * 1.5;
}
