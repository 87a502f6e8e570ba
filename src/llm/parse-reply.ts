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
  let result = schema.safeParse(value);
  if (!result.success) {
    for (const issue of result.error.issues) restoreCase(value, issue);
    result = schema.safeParse(value);
  }
  if (result.success) return result.data;
  const { issues } = result.error;
  const problems = issues
    .slice(0, PROBLEMS_SHOWN)
    .map(({ path, message }) => `${path.join(".") || "root"}: ${message}`);
  if (issues.length > PROBLEMS_SHOWN) problems.push(`and ${issues.length - PROBLEMS_SHOWN} more`);
  throw new BadReply(`the reply does not fit the schema (${problems.join("; ")})`);
}

/** Anthropic's constrained decoding may give an enum's value in another letter case. */
function restoreCase(root: unknown, issue: z.core.$ZodIssue): void {
  const key = issue.path.at(-1);
  if (issue.code !== "invalid_value" || key === undefined) return;
  type Node = Record<PropertyKey, unknown>;
  const parent = issue.path.slice(0, -1).reduce((node, step) => node[step] as Node, root as Node);
  const given = String(parent[key]).toLowerCase();
  parent[key] = issue.values.find((allowed) => String(allowed).toLowerCase() === given) ?? parent[key];
}
