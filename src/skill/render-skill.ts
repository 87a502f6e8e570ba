import { parseDocument } from "yaml";
import { z } from "zod";
import { InputError } from "../errors.js";
import { plural } from "../terminal/output.js";
import { loadTemplate } from "../text/load-template.js";
import { defuseForAgent, scrub } from "../text/sanitise/scrub-text.js";
import { topicOf, totalPulls } from "./describe-rule.js";
import { fitSkill } from "./fit-skill.js";
import { isSkillName } from "./name-skill.js";
import type { Skill } from "./skill-schema.js";
import { viewRanking, viewSections, viewSkill } from "./view-skill.js";

export const MARKDOWN_FILES = [
  "references/review-checklist.md",
  "references/common-issues.md",
  "references/review-examples.md",
  "SKILL.md",
] as const;

const MAX_NAMED = 2;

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

/** The skill's Markdown by path. `templates` is the config's folder of overrides. */
export function renderSkill(skill: Skill, templates?: string): Map<string, string> {
  const frontMatter = `---\nname: ${skill.name}\ndescription: ${JSON.stringify(defuseForAgent(describeSkill(skill)))}\n---\n\n`;
  const whole = viewSkill(skill);
  // By the built-in template: a user's may show every rule, and would never fit.
  const builtIn = loadTemplate("skill/SKILL.md.hbs");
  const extent = fitSkill((tried) => frontMatter + builtIn({ ...whole, sections: viewSections(whole, tried) }));
  const view = { ...whole, ...viewRanking(whole), sections: viewSections(whole, extent) };
  const files = new Map<string, string>();
  for (const path of MARKDOWN_FILES) {
    const format = path === "SKILL.md" ? "agent" : "markdown";
    const template = loadTemplate(`skill/${path.replace("references/", "")}.hbs`, { overrides: templates, format });
    files.set(path, `${template(view).trimEnd()}\n`);
  }

  const body = files.get("SKILL.md") ?? "";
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
