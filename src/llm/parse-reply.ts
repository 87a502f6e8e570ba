import type { z } from "zod";
import { messageOf } from "../errors.js";
import { BadReply } from "./failures.js";

const PROBLEMS_SHOWN = 5;

/** Nothing is repaired: a mended reply can lose part of its content unnoticed. Only a fence around all of it may go. */
export function parseReply<T>(text: string, schema: z.ZodType<T>): T {
  const trimmed = text.trim();
  const fenced = trimmed.startsWith("```") && trimmed.endsWith("```");
  let value: unknown;
  try {
    value = JSON.parse(fenced ? trimmed.slice(3, -3).replace(/^json/i, "") : trimmed);
  } catch (error) {
    throw new BadReply(`the reply is not JSON (${messageOf(error).replace(/\s+/g, " ")})`);
  }
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const { issues } = result.error;
  const problems = issues
    .slice(0, PROBLEMS_SHOWN)
    .map(({ path, message }) => `${path.join(".") || "root"}: ${message}`);
  if (issues.length > PROBLEMS_SHOWN) problems.push(`and ${issues.length - PROBLEMS_SHOWN} more`);
  throw new BadReply(`the reply does not fit the schema (${problems.join("; ")})`);
}
