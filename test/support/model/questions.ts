import { z } from "zod";
import { llmSettings } from "../../../src/config/llm-settings.js";
import { createModel } from "../../../src/llm/create-model.js";
import { BadReply } from "../../../src/llm/failures.js";
import { openBackend } from "../../../src/llm/open-backend.js";

/** Any shipped template serves: no stand-in reads it. */
const template = "preamble";

export const ANSWER = { verdict: "yes", count: 2 };

export function question(text = "Is it so?", fields = {}) {
  const schema = z.object({ verdict: z.enum(["yes", "no"]), count: z.int().min(0) });
  return { template, schema, data: { text }, ...fields };
}

/** Asks for each word in capitals, ten words a batch under `TEN_A_BATCH`. */
export function capitals(words, fields = {}) {
  return {
    template,
    schema: z.object({ words: z.array(z.string()) }),
    items: words,
    keyOf: (word) => word,
    describe: (word) => word,
    sizeOf: () => ({ data: 10, answer: 50 }),
    present: (batch) => ({
      data: { words: batch },
      read(answer) {
        if (answer.words.length !== batch.length) throw new BadReply("a word is missing");
        return answer.words;
      },
    }),
    ...fields,
  };
}
export const TEN_A_BATCH = { answerTokens: 1000 };
export const inCapitals = ({ data }) => ({ words: data.words.map((word) => word.toUpperCase()) });
export const wordsUpTo = (count) => Array.from({ length: count }, (_, index) => `w${index}`);

/** A real back end, which sees only `env`. */
export async function modelOn(given, env = {}, setup = {}) {
  const settings = llmSettings.parse(given);
  const notes = [];
  const backend = await openBackend(settings, (text) => notes.push(text), env);
  return { ...createModel(backend, { ...settings, ...setup }), notes };
}
