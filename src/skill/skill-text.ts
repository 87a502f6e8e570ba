import { type Skill, skillSchema } from "./skill-schema.js";

/** The lists whose entries have a line each, in the skill and in a rule. Any other value is on one line. */
const LISTED = ["sources", "companions", "setAside", "quieted", "detectors", "examples", "evidence"];

/**
 * The text of rules.json, laid out for a diff: a new comment is one line, a changed field is one line, and so is a rule
 * that is set aside. Parsing puts the keys in the schema's order, whatever steps the skill has been through.
 */
export function skillText(skill: Skill): string {
  return `${fieldLines(skillSchema.parse(skill), "")}\n`;
}

function fieldLines(fields: object, indent: string): string {
  const inner = `${indent}  `;
  const lines = Object.entries(fields)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${JSON.stringify(key)}: ${valueText(key, value, inner)}`);
  return block("{", lines, "}", indent);
}

function valueText(key: string, value: unknown, indent: string): string {
  const isRules = key === "rules" || key === "lessons";
  if (!Array.isArray(value) || value.length === 0 || !(isRules || LISTED.includes(key))) return JSON.stringify(value);
  const entries = value.map((entry) => (isRules ? fieldLines(entry, `${indent}  `) : JSON.stringify(entry)));
  return block("[", entries, "]", indent);
}

function block(open: string, lines: string[], close: string, indent: string): string {
  return `${open}\n${lines.map((line) => `${indent}  ${line}`).join(",\n")}\n${indent}${close}`;
}
