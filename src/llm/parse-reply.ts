import type { z } from "zod";
import { messageOf } from "../errors.js";
import { parseJson } from "../text/parse-json.js";
import { BadReply } from "./failures.js";

const PROBLEMS_SHOWN = 5;

/** How reasoning models end their thoughts, where the server does not take those apart. The opening tag may be missing. */
const END_OF_THOUGHT =
  /<\/(?:\w+:)?(?:think|thinking|thought|reasoning)>|\[\/THINK\]|◁\/think▷|<\|channel\|>final|<channel\|>/gi;
const START_OF_THOUGHT =
  /<(?:\w+:)?(?:think|thinking|thought|reasoning)>|\[THINK\]|◁think▷|<\|channel\|?>(?:analysis|thought)/i;

/** Thoughts and answers can both quote those tags, but not without end. */
const MAX_ENDS_TRIED = 20;

/** Nothing is repaired: a mended reply can lose part of its content unnoticed. Only what is wrapped around it may go. */
export function parseReply<T>(text: string, schema: z.ZodType<T>): T {
  let value: unknown;
  try {
    value = JSON.parse(unwrap(text));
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

/** The answer's object without the thoughts before it and the fence around it, or else the text as it came. */
function unwrap(text: string): string {
  const ends = [...text.matchAll(END_OF_THOUGHT)].slice(0, MAX_ENDS_TRIED).map((end) => end.index + end[0].length);
  for (const rest of [0, ...ends].map((start) => text.slice(start).trim())) {
    const [start, end] = [rest.indexOf("{"), rest.lastIndexOf("}") + 1];
    const [before, object, after] = [rest.slice(0, start), rest.slice(start, end), rest.slice(end)];
    // An object among the thoughts is a draft, and one in the middle of a sentence is a quotation.
    const isDraft = START_OF_THOUGHT.test(before) || after.search(END_OF_THOUGHT) >= 0;
    const standsAlone = /^\s*(```|<|$)/.test(after) && !/\[\s*$/.test(before);
    if (start >= 0 && !isDraft && standsAlone && parseJson(object) !== undefined) return object;
  }
  return text.trim();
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
