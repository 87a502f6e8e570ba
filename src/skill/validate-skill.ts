import { parseDocument } from "yaml";
import { z } from "zod";
import { isSkillName } from "./name-skill.js";

/** Agent Skills advises fewer than this, and upstream's validator enforces it. */
const MAX_LINES = 500;

const MAX_DESCRIPTION_LENGTH = 1024;

const frontMatterSchema = z.strictObject({
  name: z.string().refine(isSkillName, "must be at most 64 lower-case letters and digits, joined by single hyphens"),
  description: z.string().trim().min(1).max(MAX_DESCRIPTION_LENGTH),
  license: z.string().optional(),
  compatibility: z.string().max(500).optional(),
  metadata: z.record(z.string(), z.string()).optional(),
  "allowed-tools": z.string().optional(),
});

/** What breaks the Agent Skills rules in a SKILL.md, for a folder of that name. */
export function validateSkill(markdown: string, folder: string): string[] {
  // The reference validator ends the front matter at the first ---, even inside quotes.
  const [before, yaml, ...body] = markdown.split("---");
  if (before !== "" || yaml === undefined || body.length === 0) return ["it has no front matter"];
  const document = parseDocument(yaml, { prettyErrors: false });
  if (document.errors[0]) return [`its front matter is not YAML (${document.errors[0].message})`];

  const { data, error } = frontMatterSchema.safeParse(document.toJS());
  const problems = (error?.issues ?? []).map(({ path, message }) => `${path.join(".") || "front matter"}: ${message}`);
  if (data && data.name !== folder) problems.push(`its name is ${data.name}, but its folder is ${folder}`);
  const lines = markdown.split("\n").length;
  if (lines >= MAX_LINES) problems.push(`it has ${lines} lines, and must stay under ${MAX_LINES}`);
  return problems;
}
