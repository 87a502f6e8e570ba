import { basename, dirname, resolve } from "node:path";
import type { Backtest } from "../../backtest/backtest-schema.js";
import { distinctBy, sum } from "../../collections.js";
import { judgedFindings } from "../../mining/learn/gather-answers.js";
import { findingRates } from "../../mining/learn/rate-findings.js";
import { reposOf } from "../../skill/describe-rule.js";
import type { StoredSkill } from "../../skill/read-skill.js";
import type { Rule, Skill } from "../../skill/skill-schema.js";
import type { Store } from "../../store/open-store.js";
import { shellWord } from "../../terminal/shell-word.js";
import { clipList } from "../../text/clip.js";
import { CONCERNS, SEVERITIES } from "../../vocabulary.js";
import type { CitedThread } from "./choose-evidence.js";
import { datePulls } from "./date-pulls.js";
import { foldersOf } from "./map-folders.js";
import { presentBacktest } from "./present-backtest.js";
import { decidableRules, presentSkill, type ReportedSkill } from "./present-skill.js";

/** The choices of the filter "Kind", by a trait of present-rule.ts. */
const KINDS = {
  convention: "Conventions",
  lesson: "Lessons",
  general: "General advice",
  unwritten: "Unwritten",
  detector: "With a detector",
  rising: "Rising",
  falling: "Falling",
  pending: "Waiting",
  rejected: "Rejected",
};

export interface ReportInput {
  store: Store;
  skills: StoredSkill[];
  backtests: Backtest[];
  /** The config's `templates` folder. */
  templates?: string;
  /** The config's file, if there is one. */
  config?: string;
}

/** Reads the database once, and returns the values of body.html.hbs for any choice of threads. */
export function reportPresenter({ store, skills, backtests, config }: ReportInput) {
  const isShared = (key: "name" | "category", own: Skill) =>
    skills.filter(({ skill }) => skill[key] === own[key]).length > 1;

  const reported = skills.map(({ dir, skill }): ReportedSkill => {
    const evidence = decidableRules(skill).flatMap(({ rule }) => rule.evidence);
    return {
      dir,
      skill,
      anchor: isShared("name", skill) ? basename(resolve(dir)) : skill.name,
      monthOf: datePulls(store, skill, evidence, config),
      rates: findingRates(judgedFindings(store, reposOf(skill))),
    };
  });
  const repos = [...skills.flatMap(({ skill }) => reposOf(skill)), ...backtests.flatMap(({ repos }) => repos)];

  return (threads: Map<Rule, CitedThread[]>) => {
    const pages = reported.map((entry) => ({
      ...presentSkill(entry, threads),
      label: isShared("category", entry.skill) ? entry.anchor : entry.skill.category,
    }));
    return {
      repos: clipList(distinctBy(repos, (repo) => repo.toLowerCase())),
      skills: pages,
      backtests: backtests.map(presentBacktest),
      filters: presentFilters(pages),
      severities: SEVERITIES,
      leftOut: sum(pages.map(({ leftOut }) => leftOut)),
      apply: applyOptions(skills, config),
    };
  };
}

/** Only the choices that some rule has. */
function presentFilters(pages: ReturnType<typeof presentSkill>[]) {
  const rules = pages.flatMap(({ groups }) => groups.flatMap(({ places }) => places.flatMap(({ rules }) => rules)));
  const facets = rules.map(({ facets }) => facets);
  const folders = [
    ...facets.flatMap(({ folders }) => folders).flatMap(foldersOf),
    ...pages.flatMap(({ map }) => map.rows.map(({ folder }) => folder)),
  ];
  return {
    kinds: Object.entries(KINDS)
      .filter(([value]) => facets.some(({ traits }) => traits.includes(value)))
      .map(([value, name]) => ({ value, name })),
    concerns: CONCERNS.filter((concern) => facets.some((rule) => rule.concern === concern)),
    severities: SEVERITIES.filter((severity) => facets.some((rule) => rule.severity === severity)),
    folders: [...new Set(folders)].sort(),
  };
}

/** The options of `rules apply`. Its paths are absolute, so that the command works from any folder. */
function applyOptions(skills: StoredSkill[], config: string | undefined): string {
  const [first, second] = skills;
  if (!first) return "";
  const dir = second ? dirname(resolve(first.dir)) : resolve(first.dir);
  const words = [
    "--skill",
    dir,
    ...(config ? ["--config", resolve(config)] : []),
    ...(first.skill.sample ? ["--sample"] : []),
  ];
  return words.map(shellWord).join(" ");
}
