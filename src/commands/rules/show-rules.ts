import { describeRate, type FindingRate } from "../../mining/learn/rate-findings.js";
import type { ListedRule } from "../../skill/curation/find-rule.js";
import { describeDetector } from "../../skill/describe-detector.js";
import { frequency, isUnwritten, natureOf, quickChecklist, standing, threadsOf } from "../../skill/describe-rule.js";
import type { Rule, Skill } from "../../skill/skill-schema.js";
import { colors, plural, printable } from "../../terminal/output.js";
import { clipAtWord, squeezeSpace } from "../../text/clip.js";

const MAX_THREADS = 10;
const MAX_QUOTE_LENGTH = 200;

export function entryAsJson({ rule, status, rank, reason }: ListedRule, skill: Skill) {
  const { id, title, concern, severity, pullCount, score, decisions = [] } = rule;
  const facts = {
    nature: natureOf(rule),
    statedIn: rule.statedIn,
    concern,
    severity,
    pullCount,
    score,
    decisions,
    askedToIgnore: askedToIgnore(id, skill),
  };
  return { skill: skill.name, id, title, status, rank, reason, ...facts };
}

function askedToIgnore(id: string, skill: Skill): string | undefined {
  return skill.askedToIgnore?.find((asked) => asked.id === id)?.url;
}

function describeNature(rule: Rule): string {
  return isUnwritten(rule) ? "unwritten convention" : natureOf(rule);
}

export function listAsText(entries: ListedRule[], skill: Skill): string {
  const lines = entries.map(({ rule, status, rank, reason }) => {
    const facts = [
      describeNature(rule),
      rule.severity,
      frequency(rule, skill),
      ...(rule.decisions ?? []),
      reason && `${status}: ${reason}`,
    ];
    if (askedToIgnore(rule.id, skill)) facts.push("a maintainer asks to ignore it: reject or accept it");
    const heading = `${String(rank ?? "-").padStart(3)}  ${colors.cyan(printable(rule.id))}`;
    return `${heading}  ${colors.dim(printable(facts.filter(Boolean).join(", ")))}\n     ${printable(rule.title)}`;
  });
  return [colors.bold(printable(skill.name)), ...(lines.length > 0 ? lines : ["     No rules."])].join("\n");
}

export function explainRule({ rule, status, rank, reason }: ListedRule, skill: Skill, rate?: FindingRate): string {
  const place = rank
    ? `rank ${rank} of ${skill.rules.length}${quickChecklist(skill.rules).includes(rule) ? ", on the checklist" : ""}`
    : "in use";
  const origin = [rule.origin, rule.model && `worded by ${rule.model}`, ...(rule.decisions ?? [])].filter(Boolean);
  const reviewers = rule.reviewerCount > 0 ? [plural(rule.reviewerCount, "reviewer")] : [];
  const width = Math.max(0, ...rule.scoreFactors.map(({ name }) => name.length));
  const threads = threadsOf(rule);
  const quotes = new Map(
    rule.examples.map(({ url, quote }) => [url, clipAtWord(squeezeSpace(quote), MAX_QUOTE_LENGTH)]),
  );

  const sections: [string, string[]][] = [
    ["Why", rule.why ? [rule.why] : []],
    ["Look for", rule.lookFor],
    ["Symbols", rule.symbols],
    ["Paths", rule.paths],
    ["Stated in", rule.statedIn ?? []],
    ["Findings", rate ? [describeRate(rate)] : []],
    ...(skill.quieted ?? [])
      .filter(({ id }) => id === rule.id)
      .map(({ folder, threads }): [string, string[]] => [`Dismissed${folder ? ` in ${folder}/` : ""}`, threads]),
    ["Asked for in", rule.taughtIn ? [rule.taughtIn] : []],
    ["Asked to be ignored in", [askedToIgnore(rule.id, skill) ?? []].flat()],
    ["Detectors", rule.detectors.flatMap(describeDetector)],
    [
      `Score ${rule.score.toFixed(2)}, the product of`,
      rule.scoreFactors.map(
        ({ name, value, note }) => `${value.toFixed(2).padStart(6)}  ${name.padEnd(width)}  ${note}`,
      ),
    ],
    [
      `Threads${threads.length > MAX_THREADS ? ` (${MAX_THREADS} of ${threads.length}; --json lists every comment)` : ""}`,
      threads.slice(0, MAX_THREADS).flatMap(({ url }) => (quotes.has(url) ? [url, `  "${quotes.get(url)}"`] : [url])),
    ],
  ];
  const body = [
    `${rule.id} in ${skill.name}: ${status === "active" ? place : `${status} (${reason})`}`,
    [describeNature(rule), rule.concern, rule.severity, ...origin].join(", "),
    [frequency(rule, skill), ...reviewers, ...standing(rule, skill)].join(", "),
    ...sections.flatMap(([heading, lines]) =>
      lines.length > 0 ? ["", heading, ...lines.map((line) => `  ${line}`)] : [],
    ),
  ];
  return `${colors.bold(printable(rule.title))}\n${printable(body.join("\n"))}`;
}
