import { z } from "zod";
import { listOf, path } from "./fields.js";

export const reviewSettings = z.strictObject({
  protectedPaths: listOf(path).default([]).describe("Globs of files whose change is always flagged."),
  ignorePaths: listOf(path).default([]).describe("Globs of files that are listed but not reviewed."),
});
export type ReviewSettings = z.infer<typeof reviewSettings>;
