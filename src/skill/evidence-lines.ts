import { type Skill, skillSchema } from "./skill-schema.js";

/**
 * The text of rules.json. Each entry of the evidence has one line, so that a new comment is one line of a diff.
 * Parsing puts the keys in the schema's order, whatever steps the skill has been through.
 */
export function skillText(skill: Skill): string {
  const lists: unknown[][] = [];
  const takeEvidence = (key: string, value: unknown) => {
    if (key !== "evidence" || !Array.isArray(value)) return value;
    lists.push(value);
    return [];
  };
  const outline = JSON.stringify(skillSchema.parse(skill), takeEvidence, 2);
  return `${outline}\n`.replace(/^( +)"evidence": \[\]/gm, (empty, indent: string) => {
    const lines = (lists.shift() ?? []).map((entry) => `${indent}  ${JSON.stringify(entry)}`);
    return lines.length > 0 ? `${indent}"evidence": [\n${lines.join(",\n")}\n${indent}]` : empty;
  });
}
