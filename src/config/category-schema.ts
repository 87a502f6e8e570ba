import { z } from "zod";
import { listOf, path, text } from "./fields.js";

export const categoryDefinition = z.strictObject({
  title: text.optional().describe("How the skill's text names the category."),
  aliases: listOf(text).default([]).describe("Other names that --category accepts."),
  paths: listOf(path).default([]).describe("Globs of the category's files."),
  tags: listOf(text).default([]).describe("Title tags, without the brackets."),
  labels: listOf(text).default([]).describe("Pull request labels."),
  words: listOf(text).default([]).describe("Words and phrases in the title."),
});
export type CategoryDefinition = z.infer<typeof categoryDefinition>;
