import { InputError } from "../errors.js";
import { plural } from "../terminal/output.js";
import { loadTemplate } from "../text/load-template.js";
import { scrub } from "../text/sanitise/scrub-text.js";
import { totalPulls } from "./describe-rule.js";
import type { Skill } from "./skill-schema.js";
import { validateSkill } from "./validate-skill.js";
import { topicOf, viewSkill } from "./view-skill.js";

export const MARKDOWN_FILES = [
  "references/review-checklist.md",
  "references/common-issues.md",
  "references/review-examples.md",
  "SKILL.md",
] as const;

const MAX_NAMED = 2;

/** The skill's Markdown by path. `templates` is the config's folder of overrides. */
export function renderSkill(skill: Skill, templates?: string): Map<string, string> {
  const view = viewSkill(skill);
  const files = new Map<string, string>();
  for (const path of MARKDOWN_FILES) {
    const template = loadTemplate(`skill/${path.replace("references/", "")}.hbs`, { overrides: templates });
    files.set(path, `${template(view).trimEnd()}\n`);
  }

  const body = files.get("SKILL.md") ?? "";
  const frontMatter = `---\nname: ${skill.name}\ndescription: ${JSON.stringify(describeSkill(skill))}\n---\n\n`;
  const markdown = body.startsWith("---\n") ? body : frontMatter + body;
  const problems = validateSkill(markdown, skill.name);
  if (problems.length > 0) {
    const nextStep = templates ? `Correct the template in ${templates}` : "Rename the skill's folder";
    throw new InputError(`The SKILL.md of ${skill.name} would be invalid: ${problems.join("; ")}. ${nextStep}.`);
  }
  return files.set("SKILL.md", markdown);
}

/** An agent chooses a skill by this line alone. Each part is cut, so that the whole stays within 1,024 characters. */
function describeSkill(skill: Skill): string {
  const some = (names: string[], conjunction: string) =>
    names
      .slice(0, MAX_NAMED)
      .map((name) => scrub(name).slice(0, 70))
      .join(` ${conjunction} `);
  const topic = scrub(topicOf(skill)).slice(0, 100);
  const repos = skill.sources.map(({ repo }) => repo);
  const where = repos.length > 0 ? ` in ${some(repos, "and")}${repos.length > MAX_NAMED ? ", among others" : ""}` : "";
  const paths = some(skill.routing.paths, "or");
  const sentences = [
    skill.sample ? "An example from invented history, not for real reviews." : "",
    `Applies review rules derived from feedback on ${plural(totalPulls(skill), `merged ${topic} pull request`)}${where}.`,
    `Use when reviewing ${topic} pull requests there, or checking a change before opening one${paths && `, such as changes to ${paths}`}.`,
  ];
  return scrub(sentences.join(" "))
    .replace(/[<>"\\`]/g, "")
    .replace(/-{3,}/g, "-")
    .replace(/\s+/g, " ")
    .trim();
}
