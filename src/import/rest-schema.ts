/// <reference lib="es2024.string" />
import { z } from "zod";
import { parseDate } from "../config/parse-date.js";

/** The fields of GitHub's REST records that the store keeps. Dumps are often trimmed, so nearly all are optional. */

/** A text that was cut in the middle of an emoji would otherwise not read back as it was written. */
const text = z
  .string()
  .overwrite((value) => value.toWellFormed())
  .nullish();

const digits = z.string().regex(/^\d{1,20}$/, "expected a whole number");
/** A GraphQL id stands in where no number can be had from it. */
const nodeId = z.string().regex(/^(IC|PRR|PRRC)_[\w-]{1,80}$/);
const id = z.union([z.int().nonnegative(), digits, nodeId], "expected a whole number");
const line = z.union([z.int(), digits.max(9).transform(Number)], "expected a whole number");

/** Times that need no parsing. A 29 February is left to the parser, which knows the leap years. */
const GITHUB_TIME =
  /^\d{4}-(?!02-(?:29|3)|(?:0[469]|11)-31)(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])T([01]\d|2[0-3]):[0-5]\d:[0-5]\dZ$/;

function toTimestamp(value: string): string | undefined {
  try {
    return GITHUB_TIME.test(value) ? value : parseDate(value);
  } catch {
    return undefined;
  }
}

const time = z
  .string()
  .transform((value, context) => {
    if (value === "") return null;
    const parsed = toTimestamp(value);
    if (!parsed) context.addIssue(`"${value.slice(0, 40)}" is not a time such as 2025-01-31T09:30:00Z`);
    return parsed ?? null;
  })
  .nullish();

const user = z.object({ login: text, type: text }).nullish();
const names = (field: z.ZodType<string>) => z.array(z.union([z.string(), field])).nullish();

export const restPull = z.object({
  title: text,
  body: text,
  user,
  state: z
    .string()
    .toLowerCase()
    .pipe(z.enum(["open", "closed", "merged"]))
    .nullish(),
  merged: z.boolean().nullish(),
  created_at: time,
  updated_at: time,
  closed_at: time,
  merged_at: time,
  base: z.object({ sha: text }).nullish(),
  /** Where the issues and search APIs put it. */
  pull_request: z.object({ merged_at: time }).nullish(),
  labels: names(z.object({ name: z.string() }).transform((label) => label.name)),
  files: names(
    z.union([
      z.object({ filename: z.string() }).transform((file) => file.filename),
      z.object({ path: z.string() }).transform((file) => file.path),
    ]),
  ),
});

export const restComment = z.object({
  id,
  body: text,
  user,
  author_association: text,
  created_at: time,
  submitted_at: time,
  updated_at: time,
  state: text,
  minimized: text,
  path: text,
  line: line.nullish(),
  original_line: line.nullish(),
  diff_hunk: text,
  original_commit_id: text,
  in_reply_to_id: id.nullish(),
  pull_request_review_id: id.nullish(),
});
