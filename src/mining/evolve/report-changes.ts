import { plural, printable } from "../../terminal/output.js";
import { loadTemplate } from "../../text/load-template.js";
import { CHANGE_KINDS, type Changes } from "./compare-skills.js";
import type { SkillPlan } from "./plan-skill.js";

export interface SkillReport extends Changes {
  name: string;
  dir: string;
  status: SkillPlan["status"] | "failed";
  error?: string;
  /** The handoff tasks that it waits for. */
  tasks?: string[];
  warnings: string[];
}

export interface RefreshReport {
  /** Something was written or, with `check`, would be. */
  changed: boolean;
  check: boolean;
  skills: SkillReport[];
  exports: { path: string; action: "write" | "remove" }[];
}

const HEADINGS: Record<keyof Changes, string> = {
  added: "Added",
  retired: "Retired",
  strengthened: "Strengthened",
  weakened: "Weakened",
  reworded: "Reworded",
  pending: "Waiting for acceptance",
  muted: "Muted",
  narrowed: "Narrowed",
};

const MAX_LISTED = 15;

/** GitHub refuses a pull request's body past 65,536 characters. */
const MAX_BODY_LENGTH = 60_000;

function groupsOf(skill: SkillReport) {
  return CHANGE_KINDS.filter((kind) => skill[kind].length > 0).map((kind) => ({
    heading: HEADINGS[kind],
    undoable: kind === "muted" || kind === "narrowed",
    rules: skill[kind].slice(0, MAX_LISTED),
    more: Math.max(0, skill[kind].length - MAX_LISTED),
  }));
}

/** Empty when nothing changed, so that cron sends no mail. */
export function changesAsText({ skills, exports, check }: RefreshReport): string {
  const changed = skills.filter(({ status }) => status === "created" || status === "updated");
  const lines = changed.flatMap((skill) => [
    `${skill.name}: ${check ? "would be " : ""}${skill.status}`,
    ...groupsOf(skill).flatMap(({ heading, rules, more }) => [
      `  ${heading}`,
      ...rules.map(({ id, title, detail }) => `    ${id}: ${title} (${detail})`),
      ...(more > 0 ? [`    and ${plural(more, "other")}`] : []),
    ]),
  ]);
  const verbs = check ? { write: "Would write", remove: "Would remove" } : { write: "Wrote", remove: "Removed" };
  return printable([...lines, ...exports.map(({ path, action }) => `${verbs[action]} ${path}`)].join("\n"));
}

export function changesAsMarkdown(report: RefreshReport, templates?: string): string {
  const skills = report.skills
    .filter(({ status, warnings }) => status !== "unchanged" || warnings.length > 0)
    .map((skill) => ({ ...skill, groups: groupsOf(skill) }));
  // A plain link in a pull request would leave a "mentioned this" note on every thread that it cites.
  const quiet = (url: string) => url.replace(/^https:\/\/github\.com\//, "https://redirect.github.com/");
  const body = loadTemplate("skill/changes.md.hbs", { overrides: templates, helpers: { quiet } })({
    ...report,
    skills,
  });
  if (body.length <= MAX_BODY_LENGTH) return body.trimEnd();
  return `${body.slice(0, body.lastIndexOf("\n", MAX_BODY_LENGTH))}\n\nThe rest is in the diff.`;
}
