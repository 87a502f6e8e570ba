import { basename, resolve } from "node:path";
import { groupBy, sum } from "../../collections.js";
import type { FindingRate } from "../../mining/learn/rate-findings.js";
import { natureOf, rulesAndLessons, topicOf, totalPulls } from "../../skill/describe-rule.js";
import type { StoredSkill } from "../../skill/read-skill.js";
import type { Rule, Skill } from "../../skill/skill-schema.js";
import { plural } from "../../terminal/output.js";
import { CONCERNS, SEVERITIES } from "../../vocabulary.js";
import type { CitedThread } from "./choose-evidence.js";
import type { PullMonths } from "./date-pulls.js";
import { monthIn, monthName } from "./divide-time.js";
import { mapFolders } from "./map-folders.js";
import { timelineOf } from "./measure-trend.js";
import { presentRates } from "./present-rates.js";
import { addressPart, type PresentedRule, presentRule, type RuleEntry } from "./present-rule.js";
import { presentTrends } from "./present-trends.js";

/** In the order of the page. A rule stands in the first group whose key is its status or its nature. */
const GROUPS = [
  { key: "pending", name: "Waiting for acceptance", hint: "Reviews do not use these until you accept them." },
  { key: "convention", name: "Conventions", hint: "What this project asks for, and a newcomer would not know." },
  {
    key: "lesson",
    name: "Lessons by path",
    hint: "Facts about one place, which a maintainer stated and the author took up.",
  },
  { key: "general", name: "General advice", hint: "What reviewers ask for here, as they do anywhere." },
  { key: "rejected", name: "Rejected", hint: "Reviews do not use these. Open one to restore it." },
];

/** A skill with what the database knows of it. `anchor` is its page's id. */
export interface ReportedSkill extends StoredSkill {
  anchor: string;
  monthOf: PullMonths;
  rates: FindingRate[];
}

/** Whatever a maintainer can decide on. Merged and retired rules are not among it. */
export function decidableRules(skill: Skill): RuleEntry[] {
  const setAside = (wanted: "pending" | "rejected") =>
    (skill.setAside ?? [])
      .filter(({ status }) => status === wanted)
      .map(({ rule, reason }): RuleEntry => ({ rule, rank: "–", status: wanted, reason }));
  return [
    ...setAside("pending"),
    ...skill.rules.map((rule, index): RuleEntry => ({ rule, rank: index + 1, status: "used" })),
    ...skill.lessons.map((rule): RuleEntry => ({ rule, rank: "–", status: "used" })),
    ...setAside("rejected"),
  ];
}

export function presentSkill({ dir, skill, anchor, monthOf, rates }: ReportedSkill, threads: Map<Rule, CitedThread[]>) {
  const { name, category, sample, sources, warnings, threadsRead } = skill;
  const timeline = timelineOf(monthOf);
  const listed = decidableRules(skill);
  const all = listed.map((entry) => presentRule(entry, { anchor, dir, timeline, rates, threads }));
  const where = (test: (entry: RuleEntry) => boolean) => all.filter((_, index) => test(listed[index] as RuleEntry));
  const groupOf = ({ rule, status }: RuleEntry) => (status === "used" ? natureOf(rule) : status);
  const rules = where(({ rule, status }) => status === "pending" || skill.rules.includes(rule));
  const standing = listed.filter(({ status }) => status !== "rejected").map(({ rule }) => rule);
  return {
    ...{ name, sample, warnings, anchor, threadsRead, rules },
    address: `#${addressPart(anchor)}`,
    folder: basename(resolve(dir)),
    category: skill.title ?? category,
    topic: topicOf(skill),
    repos: sources.map(({ repo }) => repo).join(", "),
    pulls: totalPulls(skill),
    comments: sum(sources.map(({ comments }) => comments)),
    span: spanOf(skill),
    holds: describeHoldings(rules.length, skill.lessons.length),
    concerns: CONCERNS.filter((concern) => all.some((rule) => rule.concern === concern)),
    severities: SEVERITIES.filter((severity) => all.some((rule) => rule.severity === severity)),
    groups: GROUPS.map((group) =>
      presentGroup(
        group,
        where((entry) => groupOf(entry) === group.key),
      ),
    ).filter(({ count }) => count > 0),
    trends: timeline && {
      ...presentTrends(
        timeline,
        standing,
        where(({ status }) => status !== "rejected"),
      ),
      recounted: monthOf.size !== totalPulls(skill),
    },
    map: mapFolders(standing),
    rates: presentRates(rates, all),
    leftOut: sum(all.map(({ links }) => links.length)),
  };
}

function presentGroup(group: (typeof GROUPS)[number], rules: PresentedRule[]) {
  const placeOf = ({ paths }: PresentedRule) => (group.key === "lesson" ? (paths[0] ?? "anywhere") : "");
  const places = [...groupBy(rules, placeOf)].sort(([a], [b]) => (a < b ? -1 : 1));
  return { ...group, count: rules.length, places: places.map(([path, rules]) => ({ path, rules })) };
}

function describeHoldings(rules: number, lessons: number): string {
  return plural(rules, "rule") + (lessons > 0 ? ` and ${plural(lessons, "lesson")}` : "");
}

/** "Feb 2024 to Mar 2025", or one month, or "" where no time is known. */
function spanOf(skill: Skill): string {
  const times = [
    ...skill.sources.flatMap(({ from, to }) => [from, to]),
    ...rulesAndLessons(skill).flatMap(({ evidence }) => evidence.map(({ createdAt }) => createdAt)),
  ];
  const months = times.flatMap((time) => monthIn(time) ?? []).sort();
  return [...new Set([...months.slice(0, 1), ...months.slice(-1)])].map(monthName).join(" to ");
}
