import { codeSpan, tableCell } from "../../text/sanitise/to-markdown.js";
import { CHECKLIST_SIZE, type Skill } from "../skill-schema.js";

/** Rows for the two layouts of vLLM-Omni's review-routing.md. */

const SHOWN = { tags: 3, concerns: 4, paths: 2 };

const codeCell = (code: string) => codeSpan(code).replaceAll("|", "\\|");
const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** For the table `PR Prefix | Primary Skill | Main Review Focus`. */
export function routingRow(skill: Skill): string {
  const tags = skill.routing.tags.slice(0, SHOWN.tags).map((tag) => codeCell(`[${spellTag(tag)}]`));
  return `| ${tags.join(", ") || signalOf(skill)} | ${codeCell(skill.name)} | ${focusOf(skill)} |`;
}

/** For the table `Signal | Read | Optional repo-local skill`. `folder` leads from the router to the skill. */
export function signalRow(skill: Skill, folder: string): string {
  const address = encodeURI(folder).replaceAll("(", "%28").replaceAll(")", "%29").replaceAll("#", "%23");
  const checklist = `[review-checklist.md](${address}/references/review-checklist.md)`;
  return `| ${signalOf(skill)} | ${checklist} | [${codeCell(skill.name)}](${address}/SKILL.md) |`;
}

/** Tags are stored in lower case. A word with no vowel is an abbreviation, such as TTS. */
function spellTag(tag: string): string {
  return tag.replace(/\w+/g, (word) => (/[aeiouy]/i.test(word) ? capitalised(word) : word.toUpperCase()));
}

function signalOf({ category, title = category, routing }: Skill): string {
  if (category === "all") return "Any change";
  const paths = routing.paths.slice(0, SHOWN.paths).map(codeCell).join(", ");
  return `${tableCell(capitalised(title))} change${paths && `, such as in ${paths}`}`;
}

function focusOf({ rules }: Skill): string {
  const concerns = [...new Set(rules.slice(0, CHECKLIST_SIZE).map(({ concern }) => concern))];
  const words = concerns.slice(0, SHOWN.concerns).map((concern) => concern.replace("-", " ").replace("api", "API"));
  return capitalised(words.join(", ")) || "No rules yet";
}
