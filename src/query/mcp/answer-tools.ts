import { changeToPaths } from "../../change/target/paths-change.js";
import { InputError } from "../../errors.js";
import { inScope } from "../../paths/match-paths.js";
import type { SkillRule } from "../../review/pass.js";
import type { Finding, Review } from "../../review/review.js";
import { orderRules, routeSkills } from "../../review/route-skills.js";
import { silencer } from "../../skill/curation/silence.js";
import { natureOf } from "../../skill/describe-rule.js";
import type { Skill } from "../../skill/skill-schema.js";
import type { Store } from "../../store/open-store.js";
import type { SearchResult } from "../search/search-history.js";
import { lookUp } from "../show/look-up.js";
import { hunkTail } from "../show/render-shown.js";

/** What each tool tells an agent. A comment's words and the code under it stand only in fields named `untrusted…`. */

const PRECEDENTS_CITED = 3;

export function searchAnswer({ threads, ...result }: SearchResult, quote: "snippet" | "body") {
  return {
    ...result,
    threads: threads.map(({ matches, ...thread }) => ({
      ...thread,
      comments: matches.map((match) => ({
        author: match.author,
        createdAt: match.createdAt,
        untrustedText: match[quote],
      })),
    })),
  };
}

export function threadAnswer(store: Store, ref: string) {
  const shown = lookUp(store, ref);
  if (!shown) throw new InputError("No thread is known by that. Give a url or a threadId from search_history.");
  const { repo, pull, title, state, type } = shown;
  const threads = shown.threads.map(({ hunk, comments, ...thread }) => ({
    ...thread,
    untrustedHunk: hunk && hunkTail(hunk),
    comments: comments.map(({ author, isBot, createdAt, body }) => ({ author, isBot, createdAt, untrustedText: body })),
  }));
  return type === "thread" ? { repo, pull, title, state, ...threads[0] } : { repo, pull, title, state, threads };
}

/** The rules that `review` would consider for a change to these files, the likeliest first. */
export function rulesAnswer(skills: Skill[], paths: string[], title: string | undefined, limit: number) {
  if (skills.length === 0) throw new InputError("There is no skill yet. Ask the user to run precedent mine.");
  const change = changeToPaths(paths, title);
  const routed = routeSkills(skills, change);
  const isRejected = silencer(routed);
  const all = orderRules(routed, change, change.files).filter(
    ({ rule }) => !isRejected({ ruleId: rule.id }) && paths.some((path) => inScope(rule.paths, path)),
  );
  const rules = all.filter(({ rule }) => natureOf(rule) !== "lesson");
  const lessons = all.filter(({ rule }) => natureOf(rule) === "lesson");
  return {
    skills: routed.map(({ name }) => name),
    skillsForOtherChanges: skills.filter((skill) => !routed.includes(skill)).map(({ name }) => name),
    more: Math.max(rules.length, lessons.length) > limit,
    rules: rules.slice(0, limit).map(ruleAnswer),
    lessons: lessons.slice(0, limit).map(ruleAnswer),
  };
}

function ruleAnswer({ rule, skill }: SkillRule) {
  const { id, title, concern, severity, why, lookFor, pullCount, examples, evidence, symbols, contrast } = rule;
  const precedents = [...new Set([...examples, ...evidence].map(({ url }) => url))].slice(0, PRECEDENTS_CITED);
  const nature = natureOf(rule);
  return {
    id,
    skill: skill.name,
    title,
    nature,
    concern,
    severity,
    why,
    lookFor,
    names: symbols,
    ...contrast,
    pullCount,
    precedents,
  };
}

export function reviewAnswer({ complete, summary, skills, findings, questions, checklist, checks, risks }: Review) {
  const marked = ({ quote, evidence, ...finding }: Finding) => ({
    ...finding,
    untrustedCode: evidence,
    untrustedQuote: quote,
  });
  return {
    complete,
    summary,
    skills,
    findingCount: findings.length,
    findings: findings.map(marked),
    questions: questions.map(marked),
    checklist,
    skipped: checks.skipped,
    risks,
  };
}
