import { isDeepStrictEqual } from "node:util";
import { distinctBy } from "../../collections.js";
import { scrub } from "../../text/sanitise/scrub-text.js";
import { withFactor } from "../adjust-score.js";
import { commentKey, countCitedPulls } from "../count-evidence.js";
import { natureOf, rulesAndLessons, splitLessons } from "../describe-rule.js";
import { type Rule, ruleSchema, type SetAside, type Skill } from "../skill-schema.js";
import { describeQuieting, narrowRule, quietingsOf } from "./apply-quieting.js";
import { type Addition, type Curation, respellIds } from "./curation-schema.js";
import { isNamed, reviseEvidence } from "./revise-evidence.js";
import { isCheckId } from "./silence.js";

type Exclusion = Pick<SetAside, "status" | "reason">;

/** The skill's rules and lessons as they were before curation, in their order. `applyCuration` loses none of them. */
export function minedRules(skill: Skill): Rule[] {
  const untouched = rulesAndLessons(skill).filter(({ decisions = [] }) =>
    decisions.every((decision) => decision === "accepted"),
  );
  const mined: Rule[] = untouched.map(({ decisions: _decisions, ...rule }) => rule);
  for (const { position, rule } of skill.setAside ?? []) {
    if (!rule.decisions?.includes("added")) mined.splice(position, 0, rule);
  }
  return mined;
}

/** The team's own rules come first. One that has a mined rule's id takes its place. */
export function applyCuration(skill: Skill, mined: Rule[], decisions: Curation): Skill {
  const curation = respellIds(decisions, mined);
  const added = curation.add.map(addedRule);
  const inUse = (rule: Rule) => !exclusionOf(rule, skill, curation);
  const candidates = [...added, ...mined.filter(({ id }) => !added.some((rule) => rule.id === id))].filter(inUse);
  const absorbedBy = resolveMerges(curation, new Set(candidates.map(({ id }) => id)));

  const [ours, ranked]: [Rule[], Rule[]] = [[], []];
  const weakened = new Set<Rule>();
  for (const rule of candidates.filter(({ id }) => !absorbedBy.has(id))) {
    const others = candidates.filter(({ id }) => absorbedBy.get(id) === rule.id);
    const decided = narrowRule(decide(rule, others, curation), quietingsOf(rule, skill, curation));
    const mayPass = (other: Rule) =>
      decided.score > rule.score || (weakened.has(other) && natureOf(other) === natureOf(decided));
    const outranked = ranked.findIndex((other) => other.score < decided.score && mayPass(other));
    if (decided.score < rule.score) weakened.add(decided);
    if (added.includes(rule)) ours.push(decided);
    else ranked.splice(outranked < 0 ? ranked.length : outranked, 0, decided);
  }
  const score = ranked[0]?.score ?? 1;
  const scoreFactors = [{ name: "added", value: score, note: "the team's own rules rank with the best mined one" }];
  const rules = [...ours.map((rule) => ({ ...rule, score, scoreFactors })), ...ranked];

  const changed = new Map(rules.map(({ id, decisions = [] }) => [id, decisions.filter((d) => d !== "accepted")]));
  const setAside = mined.flatMap((rule, position): SetAside[] => {
    const [into, decisions = []] = [absorbedBy.get(rule.id), changed.get(rule.id)];
    const exclusion = exclusionOf(rule, skill, curation);
    if (exclusion) return [{ ...exclusion, position, rule }];
    if (into) return [{ status: "merged", reason: `merged into ${into}`, position, rule }];
    return decisions.length > 0 ? [{ status: "replaced", reason: decisions.join(" and "), position, rule }] : [];
  });
  for (const rule of added.filter(({ id }) => !mined.some((other) => other.id === id))) {
    const exclusion = exclusionOf(rule, skill, curation);
    if (exclusion) setAside.push({ ...exclusion, position: mined.length, rule });
  }
  const isOpen = ({ id }: { id: string }) =>
    !curation.keep.includes(id) && !curation.reject.some((one) => one.id === id);
  const asked = skill.askedToIgnore?.filter(isOpen);
  const silenced = curation.reject.map(({ id }) => id).filter(isCheckId);
  return {
    ...skill,
    ...splitLessons(rules),
    setAside,
    silenced: silenced.length > 0 ? silenced.sort() : undefined,
    askedToIgnore: asked?.length ? asked : undefined,
  };
}

function exclusionOf(rule: Rule, skill: Skill, curation: Curation): Exclusion | undefined {
  const { accept, reject, edit } = curation;
  if (rule.retired) return { status: "retired", reason: rule.retired.reason };
  const rejection = reject.find(({ id }) => id === rule.id);
  if (rejection) return { status: "rejected", reason: scrub(rejection.reason ?? "rejected in curation.yaml") };
  const muting = quietingsOf(rule, skill, curation).find(({ folder }) => !folder);
  if (muting) return { status: "rejected", reason: describeQuieting(muting) };
  const dropped = curation.drop.get(rule.id);
  const mayBeBare = dropped && !curation.merge.has(rule.id) && rule.evidence.length > 0;
  if (mayBeBare && rule.evidence.every((entry) => dropped.some((name) => isNamed(entry, name)))) {
    return { status: "rejected", reason: "every comment of its evidence is dropped" };
  }
  if (accept.includes(rule.id)) return undefined;
  const absorber = reject.find(({ id }) => absorbs(curation, id, rule.id));
  if (absorber) return { status: "rejected", reason: `it was merged into the rejected ${absorber.id}` };
  if (reject.some(({ id }) => id === rule.resembles)) {
    return { status: "rejected", reason: `it is the rejected ${rule.resembles} in other words` };
  }
  return rule.needsAcceptance && !edit.has(rule.id) ? { status: "pending", reason: "not accepted yet" } : undefined;
}

function absorbs({ merge }: Curation, kept: string, id: string): boolean {
  const absorbed = new Set(merge.get(kept));
  for (const other of absorbed) for (const further of merge.get(other) ?? []) absorbed.add(further);
  return absorbed.has(id);
}

/** For each absorbed rule, the one at the end of its chain. A merge with a rule that is not in use waits. */
function resolveMerges({ merge }: Curation, inUse: Set<string>): Map<string, string> {
  const absorbedBy = new Map<string, string>();
  for (const [kept, others] of merge) {
    const end = absorbedBy.get(kept) ?? kept;
    for (const other of others) {
      if (!inUse.has(end) || !inUse.has(other) || other === end || absorbedBy.has(other)) continue;
      for (const [id, into] of absorbedBy) if (into === other) absorbedBy.set(id, end);
      absorbedBy.set(other, end);
    }
  }
  return absorbedBy;
}

function decide(rule: Rule, others: Rule[], { accept, edit, drop, pin }: Curation): Rule {
  const wording = edit.get(rule.id);
  const merged = others.length > 0 ? mergeRules(rule, others) : rule;
  const revised = reviseEvidence(merged, drop.get(rule.id), pin.get(rule.id));
  const decisions = [...(revised.decisions ?? [])];
  if (accept.includes(rule.id)) decisions.push("accepted");
  if (wording) decisions.push("edited");
  if (others.length > 0) decisions.push("merged");
  if (decisions.length === 0) return rule;
  const decided = { ...revised, ...wording, decisions };
  return wording?.paths || decisions.includes("added") ? confineDetectors(decided, rule.paths) : decided;
}

/**
 * Mined paths only say where a rule has come up, but the team's bind its detectors. A detector that had the rule's
 * `former` paths moves with them.
 */
function confineDetectors(rule: Rule, former: string[]): Rule {
  const { paths } = rule;
  const detectors = rule.detectors.map((detector) => {
    if (detector.paths.length === 0 || [paths, former].some((each) => isDeepStrictEqual(each, detector.paths))) {
      return { ...detector, paths };
    }
    return paths.length > 0 ? { ...detector, within: paths } : detector;
  });
  return { ...rule, detectors };
}

function addedRule(addition: Addition): Rule {
  const defaults = { concern: "correctness", severity: "medium", origin: "curated", decisions: ["added"] };
  return ruleSchema.parse({ ...defaults, ...addition });
}

/** One line for each decision whose rule is gone. The decision stays in the file, in case the rule returns. */
export function orphanedDecisions(mined: Rule[], decisions: Curation): string[] {
  const curation = respellIds(decisions, mined);
  const alive = mined.filter(({ retired }) => !retired);
  const ids = new Set([...alive, ...curation.add].map(({ id }) => id));
  const echoed = new Set(alive.map(({ resembles }) => resembles));
  const decided = {
    accepts: curation.accept,
    rejects: curation.reject.map(({ id }) => id).filter((id) => !echoed.has(id)),
    edits: [...curation.edit.keys()],
    merges: [...curation.merge].flat(2),
    "drops comments from": [...curation.drop.keys()],
    "pins a comment to": [...curation.pin.keys()],
  };
  return Object.entries(decided).flatMap(([verb, targets]) =>
    targets
      .filter((id) => !ids.has(id) && !isCheckId(id))
      .map((id) => `curation.yaml ${verb} ${id}, which is not a rule now. The decision is kept in case it returns.`),
  );
}

/** The kept rule's wording with everybody's evidence. A pull that raised two of them counts once. */
function mergeRules(kept: Rule, others: Rule[]): Rule {
  const all = [kept, ...others];
  const evidence = distinctBy(
    all.flatMap((rule) => rule.evidence),
    commentKey,
  );
  const pullCount = countCitedPulls(evidence);
  const best = all.reduce((a, b) => (b.score > a.score ? b : a));
  const score = best.score * Math.max(1, pullCount / Math.max(1, best.pullCount));
  const merged: Rule = {
    ...kept,
    symbols: [...new Set(all.flatMap((rule) => rule.symbols))],
    terms: [...new Set(all.flatMap((rule) => rule.terms))],
    paths: all.every(({ paths }) => paths.length > 0) ? [...new Set(all.flatMap((rule) => rule.paths))] : [],
    detectors: distinctBy(
      all.flatMap((rule) => rule.detectors),
      (detector) => JSON.stringify(detector),
    ),
    examples: distinctBy(
      all.flatMap((rule) => rule.examples),
      commentKey,
    ),
    evidence,
    pullCount,
    // rules.json names no reviewer, so the largest count is all that is certain.
    reviewerCount: Math.max(...all.map((rule) => rule.reviewerCount)),
  };
  const note = `merged with ${others.map(({ id }) => id).join(", ")}`;
  return kept.score > 0 ? withFactor(merged, "merge", score / kept.score, note) : merged;
}
