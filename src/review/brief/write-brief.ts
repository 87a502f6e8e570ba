import type { Target } from "../../change/change.js";
import { distinctBy } from "../../collections.js";
import { inScope, matchesAny } from "../../paths/match-paths.js";
import { companionId, lensId } from "../../skill/curation/silence.js";
import { natureOf, rulesSetAside } from "../../skill/describe-rule.js";
import type { Rule } from "../../skill/skill-schema.js";
import { clipAtWord, squeezeSpace } from "../../text/clip.js";
import type { Nature, Severity } from "../../vocabulary.js";
import type { Lens } from "../model/load-lenses.js";
import { signMatcher } from "../model/select-lenses.js";
import type { PassContext } from "../pass.js";
import type { Finding } from "../review.js";
import { isAlwaysInsistedOn, isLetPass, recordOf, type TeamRecord, uptakeOf } from "../team-record.js";
import { type Bearing, kindMatcher, placeRules, WITHIN_PATHS } from "./place-rules.js";

/** What a reviewer should know of a change, as `brief --json` prints it. Every list has its best entries first. */
export interface Brief {
  target: Target;
  skills: string[];
  /** The conventions that something in the change points to, and the lessons of its files. */
  conventions: PlacedRule[];
  lessons: PlacedRule[];
  /** The other conventions that hold in its files. */
  otherConventions: NamedRule[];
  /** The general advice that this team is likeliest to give on such a change. */
  oftenAsked: NamedRule[];
  letPass: { id: string; title: string; reason: string }[];
  /** What the mechanical checks report. */
  found: Pick<Finding, "ruleId" | "severity" | "path" | "line" | "title">[];
  companions: { when: string; expect: string; pulls: number; together: number; changed: boolean }[];
  /** Only a lens for certain changes has its questions here: a reviewer knows the general ones. */
  lenses: { id: string; asks: string[] }[];
  /** How many entries did not fit. */
  omitted: number;
}

export interface NamedRule {
  id: string;
  title: string;
  pullCount: number;
  /** Authors have done it whenever it was asked. */
  alwaysStopped: boolean;
}

export interface PlacedRule extends NamedRule, TeamRecord {
  severity: Severity;
  why: string;
  contrast?: Rule["contrast"];
  places: Omit<Bearing, "strength">[];
}

/** More would take the attention that the reviewer's own reading needs. */
const MOST = { conventions: 8, lessons: 4, oftenAsked: 6, letPass: 5, found: 12, companions: 5, places: 3 };
const MAX_TEXT_LENGTH = 280;

/** `rules` stand likeliest first, and this many places down that order halve a rule's claim. */
const RANK_HALVING = 30;

export function writeBrief(context: PassContext, lenses: Lens[]): Brief {
  const { change, files, skills, found } = context;
  const rules = context.rules.map(({ rule }) => rule);
  const bearings = placeRules(rules, files);
  const claimOf = (rule: Rule) =>
    ((bearings.get(rule)?.[0]?.strength ?? 0) * Math.sqrt(uptakeOf(rule))) / (1 + rules.indexOf(rule) / RANK_HALVING);
  const holds = (rule: Rule) => {
    const suits = natureOf(rule) === "general" ? () => true : kindMatcher(rule);
    return files.some(({ path }) => inScope(rule.paths, path) && suits(path));
  };
  const ofNature = (nature: Nature) => rules.filter((rule) => natureOf(rule) === nature && !isLetPass(rule));
  const strongest = (nature: Nature) =>
    ofNature(nature)
      .map((rule) => ({ rule, claim: claimOf(rule) }))
      .filter(({ claim }) => claim > 0)
      .sort((a, b) => b.claim - a.claim)
      .map(({ rule }) => rule);
  const conventions = strongest("convention").slice(0, MOST.conventions);
  const others = new Set([...strongest("convention").slice(MOST.conventions), ...ofNature("convention").filter(holds)]);
  const mechanical = found.filter(({ source }) => source !== "companion");
  const placed = (rule: Rule) => placedRule(rule, bearings.get(rule) ?? []);

  return {
    target: change.target,
    skills: skills.map(({ name }) => name),
    conventions: conventions.map(placed),
    lessons: strongest("lesson").slice(0, MOST.lessons).map(placed),
    otherConventions: [...others].filter((rule) => !conventions.includes(rule)).map(namedRule),
    oftenAsked: ofNature("general").filter(isAboutCode).filter(holds).slice(0, MOST.oftenAsked).map(namedRule),
    letPass: letPass(context, holds).slice(0, MOST.letPass),
    found: mechanical.slice(0, MOST.found).map(({ ruleId, severity, path, line, title, source, quote }) => {
      const text = source === "precedent" && quote ? `A reviewer wrote on like code: ${quote.text}` : title;
      return { ruleId, severity, path, line, title: short(text) };
    }),
    companions: companionsOf(context).slice(0, MOST.companions),
    lenses: lenses
      .filter(signMatcher(files))
      .filter(({ id }) => !context.isRejected({ ruleId: lensId(id) }))
      .map(({ id, asks, paths, words }) => ({ id: lensId(id), asks: paths.length + words.length > 0 ? asks : [] })),
    omitted: Math.max(0, mechanical.length - MOST.found),
  };
}

/** A rule that is hardly ever raised on a line is about handling a pull, such as rebasing, unless it asks for proof. */
function isAboutCode({ kind, evidence }: Rule): boolean {
  const offLine = evidence.filter((entry) => entry.kind !== undefined && entry.kind !== "inline");
  return kind === "approval" || offLine.length <= 0.9 * evidence.length;
}

function short(text: string): string {
  return clipAtWord(squeezeSpace(text), MAX_TEXT_LENGTH);
}

function namedRule(rule: Rule): NamedRule {
  return { id: rule.id, title: short(rule.title), pullCount: rule.pullCount, alwaysStopped: isAlwaysInsistedOn(rule) };
}

function placedRule(rule: Rule, bearings: Bearing[]): PlacedRule {
  const { severity, why, contrast } = rule;
  // Of a whole folder in the rule's paths, any few files would be an arbitrary choice.
  const singledOut = bearings.filter(({ line, sign }) => line !== null || sign !== WITHIN_PATHS);
  const places = bearings.length > MOST.places ? singledOut.slice(0, MOST.places) : bearings;
  return {
    ...namedRule(rule),
    ...recordOf(rule),
    severity,
    why: short(why),
    ...(contrast && { contrast: { wrong: short(contrast.wrong), right: short(contrast.right) } }),
    places: places.map(({ strength: _strength, ...place }) => place),
  };
}

function letPass({ rules, skills }: PassContext, holds: (rule: Rule) => boolean): Brief["letPass"] {
  const rejected = skills.flatMap((skill) => rulesSetAside(skill, "rejected"));
  const arguedDown = rules.filter(({ rule }) => isLetPass(rule));
  const all = [
    ...rejected.map((rule) => ({ rule, reason: "the team rejected or muted this rule" })),
    ...arguedDown.map(({ rule }) => {
      const { accepted, disputed } = recordOf(rule);
      return { rule, reason: `argued down in ${disputed} of ${accepted + disputed} settled threads` };
    }),
  ];
  return distinctBy(all, ({ rule }) => rule.id)
    .filter(({ rule }) => holds(rule))
    .map(({ rule, reason }) => ({ id: rule.id, title: short(rule.title), reason }));
}

function companionsOf({ skills, change, files, isRejected }: PassContext): Brief["companions"] {
  const all = skills
    .flatMap(({ companions }) => companions)
    .filter((companion) => !isRejected({ ruleId: companionId(companion) }))
    .filter(({ when }) => files.some(({ path }) => matchesAny([when], path)))
    .map(({ when, expect, pulls, together }) => {
      const changed = change.files.some(({ path }) => matchesAny([expect], path));
      return { when, expect, pulls, together, changed };
    });
  return distinctBy(all, ({ expect }) => expect).sort((a, b) => Number(a.changed) - Number(b.changed));
}
