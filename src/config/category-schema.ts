import { z } from "zod";
import { listOf, path, text } from "./fields.js";

/** Any one glob puts a file in the category, so one that is negated would take in nearly every file. */
const glob = path.refine((value) => !value.startsWith("!"), "a category cannot leave files out with !");

export const categoryDefinition = z.strictObject({
  title: text.optional().describe("How the skill's text names the category."),
  aliases: listOf(text).default([]).describe("Other names that --category accepts."),
  paths: listOf(glob).default([]).describe("Globs, which at least 30% of a pull's files must match."),
  tags: listOf(text).default([]).describe("Title tags, without the brackets: db matches `[DB]` and `fix(db):`."),
  labels: listOf(text, "phrases").default([]).describe("Pull request labels."),
  words: listOf(text, "phrases").default([]).describe("Words and phrases in the title."),
});
export type CategoryDefinition = z.infer<typeof categoryDefinition>;

/** What marks a change as a category's. With none of the four, every change is. */
export type Routing = Pick<CategoryDefinition, "paths" | "tags" | "labels" | "words">;
