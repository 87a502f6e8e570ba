import type { FindingRate } from "../../mining/learn/rate-findings.js";
import { commentKey, newestFirst } from "../../skill/count-evidence.js";
import { isUnwritten, natureOf, whereWritten } from "../../skill/describe-rule.js";
import type { Rule, ScoreFactor } from "../../skill/skill-schema.js";
import type { CitedThread } from "./choose-evidence.js";
import { highlightLines } from "./highlight-code.js";
import { foldersOf } from "./map-folders.js";
import { measureTrend, type Timeline } from "./measure-trend.js";
import { presentDetector } from "./present-detector.js";
import { presentProse } from "./present-prose.js";
import { presentRate } from "./present-rates.js";
import { heading } from "./present-thread.js";
import { monthlyChart, singleCommands } from "./released-values.js";

const THREADS_UNFOLDED = 3;

const ORIGINS: Record<Rule["origin"], string> = {
  catalogue: "A known kind of ask, which this history supports.",
  discovered: "Discovered in this history, and worded from it.",
  model: "Worded by a model from this history.",
  curated: "Written by a maintainer.",
};

/** Skills of release 0.1.0 count reviewers a second time in this note, taking only one comment from each pull. */
const SECOND_COUNT = /^those comments are by [\d,]+ reviewers?; /;

/** A rule or a lesson where the page lists it. `reason` says why one is rejected. */
export interface RuleEntry {
  rule: Rule;
  rank: number | "–";
  status: "used" | "pending" | "rejected";
  reason?: string;
}

export interface RuleSetting {
  /** The skill's id on the page, and its folder. */
  anchor: string;
  dir: string;
  timeline: Timeline | undefined;
  rates: FindingRate[];
  threads: Map<Rule, CitedThread[]>;
}

export type PresentedRule = ReturnType<typeof presentRule>;

export function presentRule({ rule, rank, status, reason }: RuleEntry, setting: RuleSetting) {
  const { id, concern, severity, pullCount, reviewerCount, symbols, paths, missingNames, evidence } = rule;
  const { dir, timeline, rates, threads } = setting;
  const anchor = `${setting.anchor}/${id}`;
  const decisions = rule.decisions ?? [];
  const rate = rates.find(({ ruleId }) => ruleId === id);
  const trend =
    timeline && evidence.length > 0
      ? { ...measureTrend(evidence, timeline), chart: monthlyChart(evidence, timeline.monthOf) }
      : undefined;
  const files = evidence.flatMap(({ path }) => path ?? []);
  const traits = [
    natureOf(rule),
    status,
    isUnwritten(rule) && "unwritten",
    rule.detectors.length > 0 && "detector",
    trend?.direction,
  ];
  return {
    ...{ id, rank, concern, severity, pullCount, reviewerCount, symbols, paths, missingNames },
    area: presentProse(rule.area ?? ""),
    rejection: status === "rejected" && reason,
    anchor,
    address: `#${[setting.anchor, id].map(addressPart).join("/")}`,
    title: presentProse(rule.title),
    why: presentProse(rule.why),
    lookFor: rule.lookFor.map(presentProse),
    contrast: presentContrast(rule, files[0] ?? paths[0]),
    origin: ORIGINS[rule.origin],
    written: whereWritten(rule),
    unwritten: isUnwritten(rule),
    states: [...(status === "pending" ? ["waiting for acceptance"] : []), ...decisions],
    fading: rule.fadingSince !== undefined,
    detected: rule.detectors.length > 0,
    mends: rule.detectors.some(({ kind, fix }) => kind === "syntax" && fix !== undefined),
    detectors: rule.detectors.map(presentDetector),
    rate: rate && presentRate(rate),
    trend,
    unit: timeline?.unit,
    score: rule.score.toFixed(1),
    ...presentFactors(rule.scoreFactors),
    ...presentEvidence(rule, threads.get(rule) ?? []),
    commands: singleCommands(dir, id),
    // For the page's script.
    facets: {
      ...{ id, anchor, title: rule.title, why: rule.why, concern, severity, paths },
      traits: [...traits.filter(Boolean), ...decisions],
      folders: [...new Set((files.length > 0 ? files : paths).map((path) => foldersOf(path).at(-1) ?? "/"))],
      text: [id, rule.title, rule.why, rule.area, ...rule.lookFor, ...symbols].join(" "),
    },
  };
}

/** Half a surrogate pair, which JSON can hold, cannot be encoded. */
export function addressPart(name: string): string {
  return encodeURIComponent(name.replace(/\p{Cs}/gu, "\ufffd"));
}

function presentContrast({ contrast }: Rule, path: string | undefined) {
  const side = (marker: string, code: string) =>
    highlightLines(code.trim() === "" ? [] : code.split("\n").map((line) => marker + line), path);
  return contrast && { wrong: side("-", contrast.wrong), right: side("+", contrast.right) };
}

function presentFactors(scoreFactors: ScoreFactor[]) {
  const factors = scoreFactors.map(({ name, value, note }) => ({
    name,
    value: Number(value.toFixed(2)),
    note: note.replace(SECOND_COUNT, ""),
  }));
  const isNeutral = ({ value }: ScoreFactor, index: number) => index > 0 && value === 1;
  return {
    factors: factors.filter((factor, index) => !isNeutral(factor, index)),
    neutral: factors
      .filter(isNeutral)
      .map(({ name }) => name)
      .join(", "),
  };
}

/** `links` are the comments for which the page has no room. */
function presentEvidence({ evidence }: Rule, chosen: CitedThread[]) {
  const shown = new Set(chosen.flatMap(({ cites }) => cites));
  const views = chosen.map(({ view }) => view);
  const rest = newestFirst(evidence.filter((comment) => !shown.has(commentKey(comment))));
  return {
    comments: shown.size + rest.length,
    threads: views.slice(0, THREADS_UNFOLDED),
    folded: views.slice(THREADS_UNFOLDED),
    links: rest.map(({ repo, pull, url }) => heading(repo, pull, url)),
  };
}
