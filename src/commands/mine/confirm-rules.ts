import { createInterface } from "node:readline";
import type { Decision } from "../../skill/curation/record-decisions.js";
import { frequency, threadsOf } from "../../skill/describe-rule.js";
import type { Skill } from "../../skill/skill-schema.js";
import { printable } from "../../terminal/output.js";

export const TOP = 5;

/** Shows the top rules and returns a rejection for each that the user drops. Ctrl-C ends the process as usual. */
export async function confirmRules(
  skill: Skill,
  input: NodeJS.ReadableStream = process.stdin,
  output: NodeJS.WritableStream = process.stderr,
): Promise<Decision[]> {
  const top = skill.rules.slice(0, TOP);
  if (top.length === 0) return [];
  const entries = top.map((rule, index) =>
    [`  ${index + 1}. ${rule.title} (${frequency(rule, skill)})`, threadsOf(rule)[0]?.url]
      .filter(Boolean)
      .join("\n     "),
  );
  const question = "Press Enter to keep them all, or type the numbers to drop: ";
  output.write(printable(`\nThe top rules of ${skill.name}:\n${entries.join("\n")}\n${question}`));

  const lines = createInterface({ input, terminal: false });
  try {
    for await (const line of lines) {
      const numbers = /^(?:y|yes)$/i.test(line.trim()) ? [] : (line.match(/[^\s,]+/g) ?? []).map(Number);
      if (numbers.every((number) => top[number - 1])) {
        const dropped = top.filter((_rule, index) => numbers.includes(index + 1));
        return dropped.map(({ id, title }) => ({ verb: "reject", id, title }));
      }
      output.write(`Type numbers from 1 to ${top.length}, such as "1 ${top.length}". ${question}`);
    }
    return [];
  } finally {
    lines.close();
  }
}
