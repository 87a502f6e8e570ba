import { z } from "zod";
import { count, listOf, path, text } from "./fields.js";

export const miningSettings = z.strictObject({
  allowReviewers: listOf(text).default([]).describe("Mine only these logins' comments."),
  denyReviewers: listOf(text).default([]).describe("Never mine these logins' comments, such as your own bots."),
  readTokens: count
    .default(240_000)
    .describe("How many tokens of a category's history a model reads. A longer history is read in part."),
  packs: listOf(path).default([]).describe("Catalogue packs to load after the built-in ones."),
});
export type MiningSettings = z.infer<typeof miningSettings>;
