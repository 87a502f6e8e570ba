import { z } from "zod";
import { BACKENDS } from "../vocabulary.js";
import { count, listOf, oneOf, path, seconds, text } from "./fields.js";

export const llmSettings = z.strictObject({
  backend: oneOf(BACKENDS).default("none").describe("The back end, as --llm."),
  url: text.optional().describe("The server of an HTTP back end, as --llm-url."),
  model: text.optional().describe("The model, as --model."),
  verifierModel: text.optional().describe("A stronger model for judging findings, as --verifier-model."),
  codexProfile: text
    .refine((name) => /^\w[\w-]*$/.test(name), "must be a profile's name, not a path")
    .optional()
    .describe("The profile of your Codex config to use, as `codex --profile`."),
  contextTokens: count.optional().describe("The tokens that a question and its answer may take together."),
  answerTokens: count
    .optional()
    .describe("The tokens that an answer may take; by default at most a quarter of the context."),
  budget: count.optional().describe("The tokens that one run may use."),
  concurrency: count
    .optional()
    .describe(
      "How many calls run at once; by default 4 at Anthropic and OpenAI, and 2 for other servers and the CLIs.",
    ),
  timeoutSeconds: seconds.default(600).describe("How long one call may take."),
  skipComments: listOf(text)
    .default([])
    .describe("Addresses of comments that mining shows to no model, such as one that it always refuses."),
  handoffDir: path.default(".precedent/handoff").describe("The folder for handoff's tasks and answers."),
});
export type LlmSettings = z.infer<typeof llmSettings>;
