import { z } from "zod";
import { date, flag, listOf, path, text } from "./fields.js";

export const refreshSettings = z.strictObject({
  categories: listOf(text)
    .default([])
    .describe("The categories that refresh keeps current. With none: your own categories and the skills in `out`."),
  since: date.optional().describe("Mine only pulls merged since this date."),
  checkouts: listOf(path)
    .default([])
    .describe("Checkouts of the repositories, for retiring rules about code that is gone."),
  requireAcceptance: flag.default(false).describe("Hold each new rule back until `precedent rules accept` names it."),
});
