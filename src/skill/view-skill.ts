import { groupBy } from "../collections.js";
import type { Concern } from "../vocabulary.js";
import {
  allSources,
  isDistinctive,
  isMinedWithoutModel,
  quickChecklist,
  topicOf,
  totalPulls,
} from "./describe-rule.js";
import { CHECKLIST_SIZE, ESTABLISHED_PULLS, type Skill } from "./skill-schema.js";
import { type RuleView, viewRule } from "./view-rule.js";

const SHOWN = { paths: 4, approvals: 5, antiPatterns: 5, companions: 3, general: 6 };
const RANKED = { section: 6, companions: 5 };

/** The heading of a rule that names no area of the code. */
const HEADINGS: Record<Concern, string> = {
  correctness: "Correctness",
  tests: "Tests",
  performance: "Performance",
  api: "API and interfaces",
  architecture: "Architecture",
  "error-handling": "Error handling",
  documentation: "Documentation",
  security: "Security",
  style: "Style",
};

/** How much SKILL.md holds. Each count takes the highest in rank. */
export interface Extent {
  /** Conventions. */
  listed: number;
  /** Those of them that have their reason, example and thread. */
  explained: number;
  lessons: number;
}

/** What the templates see: rules.json, and what is worked out from it. */
export function viewSkill(skill: Skill) {
  const rules = skill.rules.map((rule, index) => viewRule(rule, index + 1, skill));
  const lessons = skill.lessons.map((lesson, index) => viewRule(lesson, rules.length + index + 1, skill));
  const general = rules.filter(({ nature }) => nature === "general");
  const conventions = rules.filter(({ nature }) => nature !== "general");
  const checked = conventions.filter(({ statedIn }) => statedIn !== undefined);
  return {
    ...skill,
    topic: topicOf(skill),
    project: skill.sources.map(({ repo }) => repo.split("/")[1]).join(" and "),
    sources: allSources(skill),
    totalPulls: totalPulls(skill),
    establishedPulls: ESTABLISHED_PULLS,
    scope: skill.routing.paths.slice(0, SHOWN.paths),
    withoutModel: isMinedWithoutModel(skill),
    shareRead: skill.threadsRead && Math.max(1, Math.floor((100 * skill.threadsRead.read) / skill.threadsRead.of)),
    onlyGeneral: conventions.length === 0 && general.length > 0,
    unwritten: checked.length > 0 && {
      count: checked.filter(({ statedIn }) => statedIn?.length === 0).length,
      of: checked.length,
    },
    pending: skill.setAside?.filter(({ status }) => status === "pending").length,
    rules,
    lessons,
    everything: [...rules, ...lessons],
    places: byPlace(lessons),
    conventions,
    general,
    allAreas: [...byArea(conventions), ...(general.length > 0 ? [{ heading: "General advice", rules: general }] : [])],
    companions: skill.companions
      .slice(0, RANKED.companions)
      .map((companion) => ({ ...companion, example: companion.examples[0] })),
  };
}

export type SkillView = ReturnType<typeof viewSkill>;

/** The sections of SKILL.md. Besides its line on the checklist, a rule stands in only one of them. */
export function viewSections({ conventions, general, lessons, companions, onlyGeneral }: SkillView, extent: Extent) {
  const leading = onlyGeneral ? quickChecklist(general) : conventions;
  const listed = leading
    .slice(0, extent.listed)
    .map((rule, index) => ({ ...rule, rank: index + 1, explained: index < extent.explained }));
  const [checklist, rest] = [listed.slice(0, CHECKLIST_SIZE), listed.slice(CHECKLIST_SIZE)];
  const approvals = rest.filter(isApproval).slice(0, SHOWN.approvals);
  const antiPatterns = rest
    .filter((rule) => !isApproval(rule) && (rule.antiPattern || rule.brief.contrast?.oneLine))
    .slice(0, SHOWN.antiPatterns);
  const advice = onlyGeneral ? [] : general.filter((rule) => !isApproval(rule));
  return {
    checklist,
    hasDistinctive: checklist.some(isDistinctive),
    areas: byArea(listed.filter((rule) => !approvals.includes(rule) && !antiPatterns.includes(rule))),
    unlisted: leading.length - listed.length,
    pitfalls: byPlace(lessons.slice(0, extent.lessons)).flatMap((place) => place.lessons),
    moreLessons: Math.max(0, lessons.length - extent.lessons),
    approvalRanks: checklist.filter(isApproval).map(({ rank }) => rank),
    approvals: [...approvals, ...(onlyGeneral ? [] : general.filter(isApproval))].slice(0, SHOWN.approvals),
    companions: companions.slice(0, SHOWN.companions),
    antiPatterns,
    generalAdvice: advice.slice(0, SHOWN.general),
  };
}

/**
 * Sections by rank alone, in which a rule may stand more than once. The built-in templates do not use them. Users'
 * copies of the SKILL.md template of release 0.1.0 do, and would say that the history gives no evidence without them.
 */
export function viewRanking({ rules }: SkillView) {
  const checklist = rules.slice(0, CHECKLIST_SIZE);
  const faults = rules.filter(({ kind }) => kind === "issue" || kind === "domain");
  const unlisted = faults.filter(({ onChecklist }) => !onChecklist);
  const pitfalls = unlisted.length > 0 ? unlisted : faults;
  const leading = (some: RuleView[]) => some.slice(0, RANKED.section);
  return {
    checklist,
    hasDistinctive: rules.some(isDistinctive),
    areas: byArea(checklist),
    pitfalls: leading([...pitfalls.filter(isDistinctive), ...pitfalls.filter((rule) => !isDistinctive(rule))]),
    approvals: leading(rules.filter(isApproval)),
    antiPatterns: leading(rules.filter((rule) => rule.antiPattern && !isApproval(rule))),
  };
}

function isApproval({ kind }: RuleView): boolean {
  return kind === "approval";
}

function byPlace(lessons: RuleView[]) {
  return [...groupBy(lessons, ({ paths }) => paths[0] ?? "**")]
    .map(([path, own]) => ({ path, lessons: own }))
    .sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** The area with the best rule comes first. */
function byArea<Rule extends RuleView>(rules: Rule[]) {
  const headingOf = ({ area, concern }: Rule) => area || HEADINGS[concern];
  return [...groupBy(rules, (rule) => headingOf(rule).toLowerCase()).values()].map((own) => ({
    heading: headingOf(own[0] as Rule),
    rules: own,
  }));
}
