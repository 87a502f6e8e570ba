import { pendingRules } from "../../mining/evolve/compare-skills.js";
import type { SkillPlan } from "../../mining/evolve/plan-skill.js";
import { allSources, frequency, natureOf } from "../../skill/describe-rule.js";
import { routingRow } from "../../skill/export/routing-row.js";
import type { Skill, Source } from "../../skill/skill-schema.js";
import { colors, plural, printable } from "../../terminal/output.js";
import { shellWord } from "../../terminal/shell-word.js";
import { showPath } from "../../terminal/show-path.js";
import { TOP } from "./confirm-rules.js";

export function summaryAsJson(dir: string, { skill, status, warnings }: SkillPlan) {
  const { name, category, sample, sources } = skill;
  return {
    name,
    category,
    dir,
    status,
    sample,
    sources,
    ruleCount: skill.rules.length,
    pendingCount: pendingRules(skill).length,
    top: skill.rules.slice(0, TOP).map(({ id, title, severity, pullCount }) => ({ id, title, severity, pullCount })),
    routingRow: routingRow(skill),
    warnings: [...skill.warnings, ...warnings],
  };
}

/** `out` is the folder that `--out` named, where the next commands would not look by themselves. */
export function summaryAsText(dir: string, { skill, status }: SkillPlan, out?: string): string {
  const pending = pendingRules(skill).length;
  const flags = (folderFlag: string) =>
    (skill.sample ? " --sample" : "") + (out === undefined ? "" : ` ${folderFlag} ${shellWord(out)}`);
  const lines = [
    ...allSources(skill).map(describeSource),
    describeContents(skill),
    "",
    ...skill.rules.slice(0, TOP).map((rule, index) => `  ${index + 1}. ${rule.title} (${frequency(rule, skill)})`),
    ...(skill.rules.length + pending === 0 ? ["  No request recurred often enough to be a rule."] : []),
    ...(pending > 0 ? [`  ${plural(pending, "new rule waits", "new rules wait")} for precedent rules accept.`] : []),
    "",
    `${status === "unchanged" ? "Already up to date:" : "Wrote"} ${showPath(`${dir}/SKILL.md`)}`,
    "If a router skill chooses your reviewers, a row for its review-routing.md:",
    routingRow(skill),
    "",
    `Next: check a change with precedent review${flags("--skills")}, or go through precedent rules list${flags("--skill")}.`,
  ];
  const heading = `${skill.name}: ${plural(skill.rules.length, "rule")}${skill.sample ? ", from the invented sample" : ""}`;
  return `${colors.bold(heading)}\n${printable(lines.join("\n"))}`;
}

function describeContents({ rules, lessons }: Skill): string {
  const conventions = rules.filter((rule) => natureOf(rule) === "convention").length;
  const detected = rules.filter(({ detectors }) => detectors.length > 0).length;
  const kinds = `${plural(conventions, "convention")}, ${plural(rules.length - conventions, "general rule")} and ${plural(lessons.length, "lesson")}`;
  return `  ${kinds}; ${plural(detected, "rule has", "rules have")} a detector`;
}

function describeSource({ repo, pulls, comments }: Source): string {
  if (pulls === 0) return `  ${repo}: no reviewed pull in this category`;
  return `  ${repo}: ${plural(pulls, "reviewed pull")}, ${plural(comments, "comment")} of feedback`;
}
