import { plural } from "../terminal/output.js";
import { CONCERNS, type Concern } from "../vocabulary.js";
import { allSources, frequency, isDistinctive, standing, threadsOf, totalPulls } from "./describe-rule.js";
import { CHECKLIST_SIZE, ESTABLISHED_PULLS, type Evidence, type Rule, type Skill } from "./skill-schema.js";

/** An agent loads all of SKILL.md for every review, so its lists are cut here. The references hold the rest. */
const SHOWN = { threads: 3, lookFor: 4, symbols: 6, paths: 4, section: 6, companions: 5, citations: 10 };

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

type RuleView = ReturnType<typeof viewRule>;

/** What the templates see: rules.json, and what is worked out from it. */
export function viewSkill(skill: Skill) {
  const rules = skill.rules.map((rule, index) => viewRule(rule, index + 1, skill));
  const checklist = rules.slice(0, CHECKLIST_SIZE);
  return {
    ...skill,
    topic: topicOf(skill),
    project: skill.sources.map(({ repo }) => repo.split("/")[1]).join(" and "),
    sources: allSources(skill),
    totalPulls: totalPulls(skill),
    establishedPulls: ESTABLISHED_PULLS,
    scope: skill.routing.paths.slice(0, SHOWN.paths),
    hasDistinctive: rules.some(isDistinctive),
    pending: skill.setAside?.filter(({ status }) => status === "pending").length,
    rules,
    checklist,
    areas: byConcern(checklist),
    allAreas: byConcern(rules),
    pitfalls: pitfallsOf(rules),
    companions: skill.companions
      .slice(0, SHOWN.companions)
      .map((companion) => ({ ...companion, example: companion.examples[0] })),
    approvals: rules.filter(({ kind }) => kind === "approval").slice(0, SHOWN.section),
    antiPatterns: rules.filter(({ antiPattern, kind }) => antiPattern && kind !== "approval").slice(0, SHOWN.section),
  };
}

/** The category as an adjective, or "" for every pull. */
export function topicOf({ category, title }: Skill): string {
  return category === "all" ? "" : (title ?? category.replaceAll("-", " "));
}

function viewRule(rule: Rule, rank: number, skill: Skill) {
  const cite = <T extends Evidence>(evidence: T) => ({
    ...evidence,
    label: `${evidence.repo.split("/")[1]}#${evidence.pull}`,
  });
  const everyThread = threadsOf(rule);
  const threads = everyThread.slice(0, SHOWN.citations).map(cite);
  const ended = (outcome: string) => rule.evidence.filter((evidence) => evidence.outcome === outcome).length;
  return {
    ...rule,
    rank,
    onChecklist: rank <= CHECKLIST_SIZE,
    frequency: frequency(rule, skill),
    standing: standing(rule, skill),
    support:
      rule.pullCount > 0 && `${plural(rule.evidence.length, "comment")} from ${plural(rule.reviewerCount, "reviewer")}`,
    accepted: ended("accepted"),
    disputed: ended("disputed"),
    brief: {
      lookFor: rule.lookFor.slice(0, SHOWN.lookFor).map((sign) => (/[.?!]$/.test(sign) ? sign : `${sign}.`)),
      symbols: rule.symbols.filter((symbol) => !rule.title.includes(symbol)).slice(0, SHOWN.symbols),
      paths: rule.paths.filter((glob) => !isWholeProject(glob, skill)).slice(0, SHOWN.paths),
      threads: threads.slice(0, SHOWN.threads),
    },
    thread: threads[0],
    threads,
    moreThreads: everyThread.length - threads.length,
    examples: rule.examples.map(cite),
  };
}

/** `my_project/**` tells a reviewer of my-project nothing. */
function isWholeProject(glob: string, { sources }: Skill): boolean {
  return sources.some(({ repo }) => `${repo.split("/")[1]}/**`.replaceAll("-", "_") === glob.replaceAll("-", "_"));
}

/** The concern with the best rule comes first. */
function byConcern(rules: RuleView[]) {
  return CONCERNS.map((concern) => ({
    heading: HEADINGS[concern],
    rules: rules.filter((rule) => rule.concern === concern),
  }))
    .filter((area) => area.rules.length > 0)
    .sort((a, b) => (a.rules[0]?.rank ?? 0) - (b.rules[0]?.rank ?? 0));
}

/** Faults that the checklist had no room for, the category's own first. A short skill repeats its top ones. */
function pitfallsOf(rules: RuleView[]): RuleView[] {
  const faults = rules.filter(({ kind }) => kind === "issue" || kind === "domain");
  const unlisted = faults.filter(({ rank }) => rank > CHECKLIST_SIZE);
  const pool = unlisted.length > 0 ? unlisted : faults;
  return [...pool.filter(isDistinctive), ...pool.filter((rule) => !isDistinctive(rule))].slice(0, SHOWN.section);
}
