import { matchesAny } from "../../paths/match-paths.js";
import type { Companion } from "../companion-schema.js";
import { twinsOf } from "../compare-rules.js";
import { rulesAndLessons, rulesSetAside } from "../describe-rule.js";
import type { Rule, Skill } from "../skill-schema.js";

export const SIMILAR_FEEDBACK = "similar-feedback";
export const PROTECTED_PATH = "protected-path";
export const WAIVER = "waiver";
export const TORCH_LOAD_CHECK = "security/torch-load";

export function companionId({ expect }: Pick<Companion, "expect">): string {
  return `companion/${expect}`;
}

export function lensId(name: string): string {
  return `lens/${name}`;
}

/** An id that a review prints for something other than a rule. Mining puts no slash in an id. */
export function isCheckId(id: string): boolean {
  return id.includes("/") || [SIMILAR_FEEDBACK, PROTECTED_PATH, WAIVER].includes(id);
}

/**
 * Tells whether the team has rejected a finding, under its own id or as the same request under another. `skills` are
 * those that apply to the change, and a rejection in one of them holds in the others unless they accept the rule.
 */
export function silencer(
  skills: Skill[],
  alsoRejected: string[] = [],
): (finding: { ruleId: string; precedents?: string[] }) => boolean {
  const rejectedIn = (skill: Skill) => rulesSetAside(skill, "rejected");
  const inUse = skills.flatMap(rulesAndLessons);
  const wanted = new Set(inUse.filter(isWanted).map(({ id }) => id));
  const rejected = skills.flatMap(rejectedIn).filter(({ id }) => !wanted.has(id));
  const twins = skills.flatMap((skill) => {
    const own = rejectedIn(skill).filter((rule) => rejected.includes(rule));
    const others = skills.filter((other) => other !== skill);
    return others.flatMap((other) => twinsOf(own, rulesAndLessons(skill), rulesAndLessons(other)));
  });

  const ids = [
    ...alsoRejected,
    ...skills.flatMap(({ silenced = [] }) => silenced),
    ...[...rejected, ...twins].map(({ id }) => id).filter((id) => !wanted.has(id)),
    ...skills
      .flatMap(({ companions }) => companions)
      .filter((companion) => rejected.some((rule) => asksFor(rule, companion)))
      .map(companionId),
    ...(rejected.some(({ title }) => /torch\.load|weights_only/.test(title)) ? [TORCH_LOAD_CHECK] : []),
  ];
  const silent = new Set(ids.map((id) => id.toLowerCase()));
  const threads = new Set(rejected.flatMap(({ evidence }) => evidence.map(({ url }) => url)));
  return ({ ruleId, precedents = [] }) =>
    silent.has(ruleId.toLowerCase()) || (ruleId === SIMILAR_FEEDBACK && precedents.some((url) => threads.has(url)));
}

function isWanted({ decisions = [] }: Rule): boolean {
  return decisions.includes("accepted") || decisions.includes("added");
}

function asksFor({ check, concern, detectors }: Rule, { expect, what }: Companion): boolean {
  const expected = detectors.flatMap((detector) => (detector.kind === "missing-change" ? detector.expect : []));
  if (what === "a test") return check === "add-tests" || (concern === "tests" && expected.length > 0);
  return expected.includes(expect) || matchesAny(expected, expect);
}
