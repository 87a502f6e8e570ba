import { sep } from "node:path";
import { tally } from "../../collections.js";
import { countPulls, newestFirst, pullKey } from "../../skill/count-evidence.js";
import type { StoredSkill } from "../../skill/read-skill.js";
import type { Evidence, Rule } from "../../skill/skill-schema.js";
import { shellWord } from "../../terminal/shell-word.js";
import { showPath } from "../../terminal/show-path.js";
import { CONCERNS, SEVERITIES } from "../../vocabulary.js";
import type { EvidenceThread } from "../show/show-rule.js";
import type { Chart } from "./chart.js";
import { heading, presentExample, presentProse, presentThread } from "./present-thread.js";

/** Enough to judge a rule by. The rest of its evidence is linked. */
const MAX_THREADS = 10;
const THREADS_UNFOLDED = 3;

const ORIGINS: Record<Rule["origin"], string> = {
  catalogue: "A known kind of ask, which this history supports.",
  discovered: "Discovered in this history, and worded from it.",
  model: "Worded by a model from this history.",
  curated: "Written by a maintainer.",
};

type ReadThread = (evidence: Evidence) => EvidenceThread | undefined;

interface Context {
  dir: string;
  months: string[];
  folderOf(path: string): string;
  read: ReadThread;
}

const MAX_FOLDERS = 12;
/** A folder that holds more of the comments than this is shown as its subfolders. */
const MAX_SHARE = 0.25;
/** How many shades the style sheet has. */
const LEVELS = 5;

/** Five years of bars are still wide enough to see on a phone. */
const MAX_MONTHS = 60;

const MONTH = /^\d{4}-(?:0[1-9]|1[0-2])/;
const NAME = new Intl.DateTimeFormat("en-US", { month: "short", year: "numeric", timeZone: "UTC" });

export function presentSkill({ dir, skill }: StoredSkill, read: ReadThread) {
  const { name, category, sample, sources, warnings, setAside = [] } = skill;
  const waiting = setAside.filter(({ status }) => status === "pending").map(({ rule }) => rule);
  const rules = [...waiting, ...skill.rules];
  const evidence = rules.flatMap((rule) => rule.evidence);
  const times = evidence.map(({ createdAt }) => createdAt);
  const months = monthsSpanned(times);
  const folderOf = folderNamer(evidence.flatMap(({ path }) => path ?? []));
  const context = { dir: shellWord(showPath(dir).replaceAll(sep, "/")), months, folderOf, read };
  const total = (key: "pulls" | "comments") => sources.reduce((sum, source) => sum + source[key], 0);
  return {
    name,
    category: skill.title ?? category,
    sample,
    warnings,
    repos: sources.map(({ repo }) => repo).join(", "),
    pulls: total("pulls"),
    comments: total("comments"),
    span: firstAndLastMonth(times).map(monthName).join(" to "),
    concerns: CONCERNS.filter((concern) => rules.some((rule) => rule.concern === concern)),
    severities: SEVERITIES.filter((severity) => rules.some((rule) => rule.severity === severity)),
    map: mapConcerns(rules, folderOf),
    rules: rules.map((rule, index) => ({
      rank: index < waiting.length ? "–" : index + 1 - waiting.length,
      states: [...(index < waiting.length ? ["waiting for acceptance"] : []), ...(rule.decisions ?? [])],
      ...presentRule(rule, context),
    })),
  };
}

function presentRule(rule: Rule, { dir, months, folderOf, read }: Context) {
  const { id, concern, severity, pullCount, reviewerCount, symbols, evidence } = rule;
  const folders = [...new Set(evidence.flatMap(({ path }) => (path ? folderOf(path) : [])))];
  const factors = rule.scoreFactors.map((factor) => ({ ...factor, value: rounded(factor.value) }));
  return {
    id,
    concern,
    severity,
    pullCount,
    reviewerCount,
    symbols,
    title: presentProse(rule.title),
    why: presentProse(rule.why),
    lookFor: rule.lookFor.map(presentProse),
    origin: ORIGINS[rule.origin],
    fading: rule.fadingSince !== undefined,
    detected: rule.detectors.length > 0,
    score: rule.score.toFixed(1),
    factors: factors.filter(({ value }, index) => index === 0 || value !== 1),
    neutral: factors
      .filter(({ value }, index) => index > 0 && value === 1)
      .map(({ name }) => name)
      .join(", "),
    commands: ["accept", "reject"].map((verb) => ({
      verb,
      text: `precedent rules ${verb} --skill ${dir} ${shellWord(id)}`,
    })),
    facets: { concern, severity, folders, text: [id, rule.title, rule.why, ...rule.lookFor, ...symbols].join(" ") },
    trend: months.length > 0 && evidence.length > 0 && presentTrend(pullsByMonth(evidence, months), months),
    ...presentEvidence(rule, read),
  };
}

function presentTrend(counts: number[], months: string[]) {
  const labels = months.map(monthName);
  const peak = Math.max(1, ...counts);
  const chart: Chart = {
    type: "bar",
    labels,
    series: [{ name: "Pulls", color: "accent", points: counts.map((value) => ({ value })) }],
    description: `Pulls by month: ${labels.flatMap((label, index) => (counts[index] ? `${label}: ${counts[index]}` : [])).join(", ")}`,
  };
  // The row's miniature is one unit high, with a stub for a quiet month, and at least a year wide.
  const width = Math.max(12, counts.length);
  const bars = counts.map(
    (count, index) => `M${width - counts.length + index + 0.5} 1v-${rounded(Math.max(0.05, count / peak))}`,
  );
  return { chart, miniature: { width, path: bars.join("") } };
}

/** One thread from each of the first pulls, the quoted ones first, and a link to every other comment. */
function presentEvidence({ examples, evidence }: Rule, read: ReadThread) {
  const cited = new Set(evidence.map(({ commentId }) => commentId));
  const newest = newestFirst(evidence);
  const threads = new Map<string, object>();
  const shown = new Set<string>();
  for (const one of [...examples, ...newest]) {
    const pull = pullKey(one);
    if (threads.has(pull) || threads.size === MAX_THREADS) continue;
    const thread = read(one);
    const example = examples.find((quoted) => quoted === one);
    const presented = thread ? presentThread(thread, cited) : example && presentExample(example);
    if (!presented) continue;
    threads.set(pull, presented);
    for (const { commentId } of thread?.comments ?? [one]) shown.add(commentId);
  }
  const rest = newest.filter(({ commentId }) => !shown.has(commentId));
  return {
    threads: [...threads.values()].slice(0, THREADS_UNFOLDED),
    folded: [...threads.values()].slice(THREADS_UNFOLDED),
    links: rest.map(({ repo, pull, url }) => heading(repo, pull, url)),
  };
}

function rounded(value: number): number {
  return Number(value.toFixed(2));
}

/** Names each path's folder: deep where the feedback is dense, shallow elsewhere. A `*` is a folder's own files. */
export function folderNamer(paths: string[]): (path: string) => string {
  const ancestors = (path: string) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1));
  const counts = new Map(tally(paths.flatMap(ancestors)));
  return (path) => {
    const folders = ancestors(path);
    const shallowest = folders.find((folder) => (counts.get(folder) ?? 0) <= MAX_SHARE * paths.length);
    return shallowest ?? `${folders.at(-1) ?? "/"}*`;
  };
}

/** The comments behind the rules, counted by the folder of their file and the concern of their rule. */
function mapConcerns(rules: Rule[], folderOf: (path: string) => string) {
  const comments = new Map(
    rules.flatMap(({ concern, evidence }) =>
      evidence.flatMap(({ repo, commentId, path }) =>
        path ? [[`${repo} ${commentId} ${concern}`, { concern, folder: folderOf(path) }] as const] : [],
      ),
    ),
  );
  const placed = [...comments.values()];
  const concerns = CONCERNS.filter((concern) => placed.some((comment) => comment.concern === concern));
  const rows = [...new Set(placed.map(({ folder }) => folder))].sort().map((folder) => {
    const here = placed.filter((comment) => comment.folder === folder);
    const counts = concerns.map((concern) => here.filter((comment) => comment.concern === concern).length);
    return { folder, total: here.length, counts };
  });
  const shown = rows.sort((a, b) => b.total - a.total).slice(0, MAX_FOLDERS);
  const peak = Math.max(...shown.flatMap(({ counts }) => counts));
  return {
    concerns,
    unshown: rows.length - shown.length,
    rows: shown.map(({ counts, ...row }) => ({
      ...row,
      parts: row.folder.split(/(?<=\/)/),
      cells: counts.map((count) => ({ count, level: Math.ceil((count / peak) * LEVELS) })),
    })),
  };
}

/** As YYYY-MM: two months, or one, or none where no time is known. */
function firstAndLastMonth(times: (string | undefined)[]): string[] {
  const known = times.flatMap((time) => MONTH.exec(time ?? "") ?? []).sort();
  return [...new Set([...known.slice(0, 1), ...known.slice(-1)])];
}

/** Every month from the first of the times to the last, as YYYY-MM, so that quiet months show as gaps. */
export function monthsSpanned(times: (string | undefined)[]): string[] {
  const [first, last = first] = firstAndLastMonth(times);
  const months: string[] = [];
  for (let month = last; month && first && month >= first && months.length < MAX_MONTHS; month = monthBefore(month)) {
    months.unshift(month);
  }
  return months;
}

function monthBefore(month: string): string {
  return new Date(Date.parse(month) - 1).toISOString().slice(0, 7);
}

function monthName(month: string): string {
  return NAME.format(Date.parse(month));
}

/** On how many pulls the rule was raised in each month. */
function pullsByMonth(evidence: Evidence[], months: string[]): number[] {
  return months.map((month) => countPulls(evidence.filter(({ createdAt }) => createdAt?.startsWith(month))));
}
