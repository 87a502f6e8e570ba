import { z } from "zod";
import { listOf, path, text } from "./fields.js";

export const miningSettings = z.strictObject({
  allowReviewers: listOf(text).default([]).describe("Mine only these logins' comments."),
  denyReviewers: listOf(text).default([]).describe("Never mine these logins' comments, such as your own bots."),
  packs: listOf(path).default([]).describe("Catalogue packs to load after the built-in ones."),
});
export type MiningSettings = z.infer<typeof miningSettings>;
