import { z } from "zod";
import { parseJson } from "../../text/parse-json.js";
import { messageSchema } from "./read-completion.js";

const chunkSchema = z.object({
  choices: z
    .array(
      z.object({ delta: messageSchema.nullish(), finish_reason: z.string().nullish(), error: z.unknown().optional() }),
    )
    .nullish(),
  error: z.unknown().optional(),
  usage: z.unknown().optional(),
  system_fingerprint: z.unknown().optional(),
});

/** Some gateways stream whether asked to or not. Gives the one chat completion, or undefined when the text is no stream. */
export function joinStream(text: string): object | undefined {
  const chunks = text
    .split("\n")
    .filter((line) => line.startsWith("data:"))
    .flatMap((line) => chunkSchema.safeParse(parseJson(line.slice("data:".length))).data ?? []);
  if (chunks.length === 0) return undefined;
  const choices = chunks.flatMap((chunk) => chunk.choices?.[0] ?? []);
  const joined = (part: "content" | "reasoning" | "refusal") =>
    choices.map(({ delta }) => delta?.[part] ?? "").join("");
  const message = { content: joined("content"), reasoning: joined("reasoning"), refusal: joined("refusal") };
  return {
    error: [...chunks, ...choices].find(({ error }) => error)?.error,
    usage: chunks.findLast(({ usage }) => usage)?.usage,
    system_fingerprint: chunks[0]?.system_fingerprint,
    choices: [{ message, finish_reason: choices.findLast((choice) => choice.finish_reason)?.finish_reason }],
  };
}
