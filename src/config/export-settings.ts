import { z } from "zod";
import { count, listOf, oneOf, path } from "./fields.js";

export const EXPORT_TARGETS = [
  "claude",
  "agents",
  "agents-md",
  "copilot",
  "cursor",
  "bugbot",
  "coderabbit",
  "router",
  "ast-grep",
] as const;
export type ExportTarget = (typeof EXPORT_TARGETS)[number];

export const exportSettings = z.strictObject({
  to: listOf(oneOf(EXPORT_TARGETS)).default([]).describe("The exports that refresh runs, and export without --to."),
  dir: path.default(".").describe("The root of the repository that receives them."),
  rules: count.default(15).describe("How many of each skill's rules go into an instruction file."),
  router: path.optional().describe("The review-routing.md to update, when it is in none of the usual places."),
});
