import { distinctBy } from "../collections.js";
import { plural } from "../terminal/output.js";
import { YEAR_MS } from "../time.js";
import type { Nature } from "../vocabulary.js";
import { lastRaised, newestFirst, pullKey } from "./count-evidence.js";
import {
  CHECKLIST_SIZE,
  ESTABLISHED_PULLS,
  type Evidence,
  type Rule,
  type SetAside,
  type Skill,
  type Source,
} from "./skill-schema.js";

/** From this lift on, and with this many pulls, a rule says something about its category. */
const DISTINCTIVE = { lift: 2, pulls: 3 };

/** After this long, a reader is told when it was last raised. A habit that has taken hold is seldom raised. */
const QUIET_YEARS: Record<Nature, number> = { convention: 3, lesson: 3, general: 1 };

export function natureOf({ nature, origin, kind }: Pick<Rule, "nature" | "origin" | "kind">): Nature {
  return nature ?? (origin === "curated" || origin === "discovered" || kind === "domain" ? "convention" : "general");
}

/** A convention that was looked for in the project's guides, and is in none. */
export function isUnwritten(rule: Rule): boolean {
  return natureOf(rule) === "convention" && rule.statedIn?.length === 0;
}

/** The first conventions or, in a skill that has none, the first of its general advice. */
export function quickChecklist<T extends Pick<Rule, "nature">>(rules: T[]): T[] {
  const conventions = rules.filter(({ nature }) => nature !== "general");
  return (conventions.length > 0 ? conventions : rules).slice(0, CHECKLIST_SIZE);
}

export function rulesAndLessons({ rules, lessons }: Pick<Skill, "rules" | "lessons">): Rule[] {
  return [...rules, ...lessons];
}

/** The reverse of `rulesAndLessons`. */
export function splitLessons(all: Rule[]): Pick<Skill, "rules" | "lessons"> {
  return {
    rules: all.filter(({ nature }) => nature !== "lesson"),
    lessons: all.filter(({ nature }) => nature === "lesson"),
  };
}

export function rulesSetAside({ setAside = [] }: Skill, wanted: SetAside["status"]): Rule[] {
  return setAside.filter(({ status }) => status === wanted).map(({ rule }) => rule);
}

export function totalPulls({ sources }: Skill): number {
  return sources.reduce((sum, { pulls }) => sum + pulls, 0);
}

/** The sources, and a row of zeros for each repository that was mined and had no feedback in the category. */
export function allSources({ sources, settings }: Skill): Source[] {
  const silent = (settings?.repos ?? []).map((repo) => ({ repo, pulls: 0, comments: 0 }));
  return distinctBy([...sources, ...silent], ({ repo }) => repo.toLowerCase());
}

/** Every repository that the skill was mined from. */
export function reposOf(skill: Skill): string[] {
  return allSources(skill).map(({ repo }) => repo);
}

/** When the newest feedback was written, or "". It stands in for the clock. */
export function historyEnd({ sources }: Skill): string {
  return sources.reduce((latest, { to = "" }) => (to > latest ? to : latest), "");
}

/** "12 of 80 PRs". */
export function frequency(rule: Rule, skill: Skill): string {
  if (rule.pullCount === 0) return "team rule";
  return `${rule.pullCount} of ${plural(Math.max(totalPulls(skill), rule.pullCount), "PR")}`;
}

/** "12 PRs". Without the total, a new pull changes only the lines of the rules that it raises. */
export function timesRaised({ pullCount }: Rule): string {
  return pullCount === 0 ? "team rule" : plural(pullCount, "PR");
}

/** Whether the project's guides state a convention, where a checkout was read. */
export function whereWritten({ statedIn }: Rule): string | undefined {
  return statedIn && (statedIn.length === 0 ? "unwritten" : `stated in ${statedIn.join(" and ")}`);
}

export function isMinedWithoutModel({ settings, rules }: Skill): boolean {
  const isMined = rules.some(({ origin }) => origin !== "curated");
  return isMined && (settings?.llm?.backend ?? "none") === "none" && !rules.some(({ origin }) => origin === "model");
}

/** The category as an adjective, or "" for every pull. */
export function topicOf({ category, title }: Skill): string {
  return category === "all" ? "" : (title ?? category.replaceAll("-", " "));
}

export function isDistinctive({ lift = 0, pullCount }: Rule): boolean {
  return lift >= DISTINCTIVE.lift && pullCount >= DISTINCTIVE.pulls;
}

/** What a reader should weigh besides the count. */
export function standing(rule: Rule, skill: Skill): string[] {
  const repos = new Set(rule.evidence.map(({ repo }) => repo)).size;
  const last = lastRaised(rule.evidence);
  const isOld = Date.parse(historyEnd(skill)) - Date.parse(last) > QUIET_YEARS[natureOf(rule)] * YEAR_MS;
  return [
    rule.pullCount >= ESTABLISHED_PULLS && "established",
    repos > 1 && (skill.sources.length === 2 ? "both repositories" : `${repos} repositories`),
    isDistinctive(rule) && `${Math.round(rule.lift ?? 0)}× as common here`,
    (isOld || rule.fadingSince) && last && `last raised ${last.slice(0, 7)}`,
  ].flatMap((mark) => mark || []);
}

/** A comment for each pull: the quoted ones, which are the clearest, then the newest. */
export function threadsOf(rule: Rule): Evidence[] {
  return distinctBy([...rule.examples, ...newestFirst(rule.evidence)], pullKey);
}
