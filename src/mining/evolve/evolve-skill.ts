import { findReplacedCheck, lookalikeFinder } from "../../skill/compare-rules.js";
import { lastRaised } from "../../skill/count-evidence.js";
import { type Curation, decidedIds } from "../../skill/curation/curation-schema.js";
import { historyEnd, natureOf, splitLessons, totalPulls } from "../../skill/describe-rule.js";
import { CHECKLIST_SIZE, type Evidence, type Rule, ruleSchema, type Skill } from "../../skill/skill-schema.js";
import { unusedId } from "../../text/slug.js";
import { learnFromAnswers, type TeamAnswers, untaughtRules } from "../learn/learn-from-answers.js";
import { checkAgainstCode } from "./check-against-code.js";
import { holdSteady } from "./hold-steady.js";
import { keepIdentities } from "./keep-identities.js";
import { keepOrder, keepPlaces, MAX_LESSONS } from "./keep-order.js";
import { type CheckoutIndex, isCovered } from "./read-checkout.js";
import { fadeRules, retireGone } from "./retire-rules.js";

/** With fewer pulls than this, each new one can rightly reorder the rules. */
const SETTLED_PULLS = 50;

export interface SkillDraft {
  /** As mining made it, scrubbed, with its settings. */
  skill: Skill;
  /** The rules that just missed a place in it, scrubbed too. */
  runnersUp: Rule[];
  /** The comment is feedback on a pull of this selection. */
  stands(evidence: Evidence): boolean;
  /** The current folder's code, where it is the mined repository's and the user named no checkout. */
  clone?: CheckoutIndex;
  answers?: TeamAnswers;
  /** Nothing was mined: `skill` is the previous one, and only the team's answers and decisions change it. */
  unmined?: boolean;
  /** For whoever is mining; they go into no file. */
  notes?: string[];
}

export interface Evolution {
  previous: Skill | undefined;
  curation: Curation;
  checkouts?: CheckoutIndex[];
  /** The config's default; curation.yaml overrules it. */
  requireAcceptance?: boolean;
  /** Keep only ids and decisions from the previous skill. */
  fresh?: boolean;
}

/** The next version of a skill. Evolving the result with the same draft gives the result again. */
export function evolveSkill(draft: SkillDraft, evolution: Evolution): Skill {
  const { skill, runnersUp, stands, clone, answers, unmined } = draft;
  const { previous, curation } = evolution;
  const checkouts = clone ? [clone] : (evolution.checkouts ?? []);
  if (unmined && previous) return learnFromAnswers(previous, untaughtRules(previous), { previous, curation, answers });
  const { rules: earlier, lessons: earlierLessons } = splitLessons(previous ? untaughtRules(previous) : []);
  const modelOf = ({ settings }: Skill) => `${settings?.llm?.backend} ${settings?.llm?.model}`;
  // Who changes the model wants that model's rules.
  const hasNewModel = previous !== undefined && modelOf(previous) !== modelOf(skill);
  // A model's rule with no nature was worded from general restatements, without the project's names.
  const isOutworn = earlier.some(({ origin, nature, retired }) => origin === "model" && !nature && !retired);
  const fresh = evolution.fresh || hasNewModel || isOutworn;

  const named = keepIdentities([...skill.rules, ...runnersUp], earlier, { reword: fresh });
  const candidates = holdSteady(named, fresh ? [] : earlier);
  const rules = keepPlaces(candidates, skill.rules.length, fresh ? [] : earlier);
  const missing = earlier.filter((rule) => !rules.some(({ id }) => id === rule.id));
  const found = markNewcomers(rules, earlier, evolution);
  const decided = new Set(decidedIds({ ...curation, add: [] }));
  const carried = fresh
    ? missing.filter(({ id }) => decided.has(id)).map((rule) => ({ ...rule, nature: natureOf(rule) }))
    : missing;
  const faded = fadeRules(carried, { found, stands, before: historyEnd(previous ?? skill), now: historyEnd(skill) });

  const all = retireGone([...found, ...faded], earlier, checkouts);
  const living = all.filter(({ retired }) => !retired);
  const retired = all.filter(({ retired }) => retired).sort((a, b) => (a.id < b.id ? -1 : 1));
  const ordered = fresh ? keepOrder(living, [], new Set()) : keepOrder(living, earlier, settledRules(previous, skill));
  const lessons = evolveLessons(skill.lessons, earlierLessons, all, { ...evolution, checkouts, fresh });
  const checked = checkAgainstCode([...ordered, ...retired, ...lessons], [...earlier, ...earlierLessons], checkouts);
  return learnFromAnswers(skill, checked, { previous, curation, answers });
}

/** A lesson rests on one thread, so it does not fade. One whose place was gone before the team saw it is left out. */
function evolveLessons(mined: Rule[], earlier: Rule[], rules: Rule[], evolution: Evolution): Rule[] {
  const taken = new Set(rules.map(({ id }) => id));
  const named = keepIdentities(mined, earlier, { reword: evolution.fresh }).map((lesson) => ({
    ...lesson,
    id: unusedId(lesson.id, taken),
  }));
  const steady = holdSteady(named, evolution.fresh ? [] : earlier);
  const all = retireGone(markNewcomers(steady, earlier, evolution), earlier, evolution.checkouts ?? []);
  const known = new Set(earlier.map(({ id }) => id));
  // What a checkout left out last time is in no list, and a run that has none must not bring it in.
  const { previous, checkouts = [] } = evolution;
  const checkedUntil = previous?.rules.some(({ statedIn }) => statedIn) && !evolution.fresh ? historyEnd(previous) : "";
  const wasLeftOut = (lesson: Rule) =>
    !known.has(lesson.id) &&
    !isCovered(lesson, checkouts) &&
    checkedUntil &&
    lastRaised(lesson.evidence) <= checkedUntil;
  const living = all.filter((lesson) => !lesson.retired && !wasLeftOut(lesson));
  return [...keepPlaces(living, MAX_LESSONS, earlier), ...all.filter(({ id, retired }) => retired && known.has(id))];
}

/** A checklist that a team has come to know changes a rule at a time, unless the history under it is another one. */
function settledRules(previous: Skill | undefined, next: Skill): Set<string> {
  if (!previous) return new Set();
  const [before, now] = [totalPulls(previous), totalPulls(next)];
  const selectionOf = ({ settings }: Skill) => JSON.stringify([settings?.repos, settings?.since]);
  const hasOnlyGrown = now >= before && now < 2 * before && selectionOf(previous) === selectionOf(next);
  const isSettled = before >= SETTLED_PULLS && hasOnlyGrown;
  return new Set(isSettled ? previous.rules.slice(0, CHECKLIST_SIZE).map(({ id }) => id) : []);
}

/** Only a new rule waits for acceptance or is taken for a rejected one: the team has already seen the others. */
function markNewcomers(rules: Rule[], earlier: Rule[], { curation, requireAcceptance }: Evolution): Rule[] {
  const required = curation.requireAcceptance ?? requireAcceptance;
  const known = new Map(earlier.map((rule) => [rule.id, rule]));
  const rejected = curation.reject.map(
    ({ id, title }) =>
      known.get(id) ?? ruleSchema.parse({ id, title: title || id, concern: "correctness", severity: "medium" }),
  );
  const rejectedLike = lookalikeFinder(rejected);
  return rules.map((rule) => {
    if (known.has(rule.id)) return required ? rule : { ...rule, needsAcceptance: undefined };
    const like = (rejectedLike(rule) ?? findReplacedCheck(rule, rejected))?.id;
    return { ...rule, needsAcceptance: required || undefined, resembles: like === rule.id ? undefined : like };
  });
}
