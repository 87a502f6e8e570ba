import { z } from "zod";
import type { LlmSettings } from "../../config/llm-settings.js";
import { parseJson } from "../../text/parse-json.js";
import {
  type Backend,
  type ModelCall,
  type ModelReply,
  mapMaterial,
  promptOf,
  REFUSED,
  TRUNCATED,
} from "../backend.js";
import { asBadReply, reasonIn } from "./read-failure.js";
import { type Cli, type CliResult, cliFailure, inScratch, lastLine, ROLE, runCli } from "./run-cli.js";

const tokens = z.number().default(0);
const resultSchema = z.object({
  type: z.literal("result").optional(),
  subtype: z.string().optional(),
  is_error: z.boolean().optional(),
  stop_reason: z.string().nullish(),
  result: z.string().optional(),
  errors: z.array(z.string()).default([]),
  structured_output: z.unknown().optional(),
  usage: z
    .object({
      input_tokens: tokens,
      cache_creation_input_tokens: tokens,
      cache_read_input_tokens: tokens,
      output_tokens: tokens,
    })
    .optional(),
});

/** The model answered, but not in the schema. */
const UNSTRUCTURED = ["error_max_structured_output_retries", "error_max_turns"];

export function claudeBackend({ timeoutSeconds }: LlmSettings, env: NodeJS.ProcessEnv): Backend {
  const cli = {
    command: "claude",
    // Claude Code can also log in through Bedrock, Vertex and Foundry.
    isOwn: (name: string) => /^(ANTHROPIC|CLAUDE|AWS|GOOGLE|AZURE)_/.test(name),
    timeoutSeconds,
    env: { ...env, CLAUDE_CODE_DISABLE_ATTACHMENTS: "1" },
  };
  return {
    name: "claude",
    limits: { contextTokens: 120_000, answerTokens: 24_000, concurrency: 2 },
    async send(call) {
      // Claude Code attaches the file that an @path names, even with its tools off. The data is JSON, which has an escape.
      const prompt = promptOf(mapMaterial(call, (json) => json.replaceAll("@", "\\u0040")));
      return replyOf(cli, await inScratch((scratch) => runCli(cli, scratch, argumentsFor(call), prompt)));
    },
  };
}

function argumentsFor({ schema, model }: ModelCall): string[] {
  return [
    ...["-p", "--output-format", "json", "--json-schema", JSON.stringify(schema)],
    // --tools removes only the built-in tools. --bare would drop hooks too, but also a subscription's login.
    ...["--tools", "", "--strict-mcp-config", "--safe-mode", "--no-session-persistence"],
    ...["--system-prompt", ROLE],
    ...(model ? ["--model", model] : []),
  ];
}

/** With `verbose` in the user's settings, the result is one of a list of all messages. A wrapper may print before it. */
function parseResult(stdout: string): z.infer<typeof resultSchema> | undefined {
  const messages = [parseJson(stdout) ?? parseJson(lastLine(stdout))].flat();
  return messages.map((message) => resultSchema.safeParse(message).data).findLast(Boolean);
}

function replyOf(cli: Cli, { code, stdout, stderr }: CliResult): ModelReply {
  const parsed = parseResult(stdout);
  if (!parsed) throw cliFailure(cli, lastLine(stderr.trim() || stdout));
  const { subtype = "", result = "", structured_output: answer, usage } = parsed;
  const tokens = usage && {
    input: usage.input_tokens + usage.cache_creation_input_tokens + usage.cache_read_input_tokens,
    output: usage.output_tokens,
  };
  if (parsed.stop_reason === "refusal") return { text: "", problem: REFUSED, tokens };
  if ((code !== 0 || parsed.is_error) && !UNSTRUCTURED.includes(subtype)) {
    const reason = reasonIn(result || parsed.errors.join("; ") || lastLine(stderr) || subtype);
    if (/output token maximum/i.test(reason)) return { text: "", problem: TRUNCATED, tokens };
    const reply = asBadReply(reason);
    if (reply) return { ...reply, tokens };
    throw cliFailure(cli, reason);
  }
  if (answer === undefined) return { text: "", problem: "claude gave no structured output", tokens };
  return { text: JSON.stringify(answer), tokens };
}
