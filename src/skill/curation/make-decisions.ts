import { InputError } from "../../errors.js";
import { boundedSlug } from "../../text/slug.js";
import { idFromTitle } from "../name-skill.js";
import type { Evidence, Rule, Skill } from "../skill-schema.js";
import type { Wording } from "./curation-schema.js";
import { findRule, type ListedRule, listRules } from "./find-rule.js";
import type { Order } from "./place-decisions.js";
import type { Decision } from "./record-decisions.js";
import { isNamed } from "./revise-evidence.js";

/** A comment's own words, where the database has them. */
export type QuoteComment = (comment: Evidence, rule: Rule) => string | undefined;

/** What can be asked for. Each order checks what was typed against a skill, and says what to record. */
export const orders = {
  accept: (id: string): Order => ({ verb: "accept", id, decide: (skill) => accept(skill, [findRule(skill, id)]) }),
  acceptWaiting: (): Order => ({
    verb: "accept",
    decide: (skill) =>
      accept(
        skill,
        listRules(skill).filter(({ status }) => status === "pending"),
      ),
  }),
  reject: (id: string, reason?: string): Order => ({
    verb: "reject",
    id,
    reason,
    decide: (skill) => reject(skill, id, reason),
  }),
  edit: (id: string, wording: Wording): Order => ({ verb: "edit", id, decide: (skill) => edit(skill, id, wording) }),
  merge: (id: string, others: string[]): Order => ({ verb: "merge", id, decide: (skill) => merge(skill, id, others) }),
  add: (wording: Wording, id?: string): Order => ({ verb: "add", decide: (skill) => add(skill, wording, id) }),
  drop: (id: string, comments: string[]): Order => ({ verb: "drop", id, decide: (skill) => drop(skill, id, comments) }),
  pin: (id: string, comment: string, quote: string | QuoteComment): Order => ({
    verb: "pin",
    id,
    decide: (skill) => pin(skill, id, comment, quote),
  }),
  /** The rule may be long gone, so its id is looked up in the files of decisions alone. */
  reset: (id: string): Order => ({ verb: "reset", id, decide: () => [] }),
};

function accept(skill: Skill, listed: ListedRule[]): Decision[] {
  return listed.map(({ rule, status, reason }) => {
    if (status === "retired")
      throw new InputError(`${rule.id} is retired: ${reason}. Keep it with precedent rules add.`);
    const keep = [...(skill.quieted ?? []), ...(skill.askedToIgnore ?? [])].some(({ id }) => id === rule.id);
    return { verb: "accept", id: rule.id, ...(keep && { keep }) };
  });
}

function reject(skill: Skill, typed: string, reason?: string): Decision[] {
  const { id, title } = findRule(skill, typed).rule;
  return [{ verb: "reject", id, title, reason }];
}

function edit(skill: Skill, id: string, wording: Wording): Decision[] {
  if (Object.keys(wording).length === 0) throw new InputError("Say what to change, such as --title or --severity.");
  const { rule, status } = findRule(skill, id);
  return [{ verb: "edit", id: status === "pending" ? rule.id : activeId(skill, id), wording }];
}

function merge(skill: Skill, kept: string, typed: string[]): Decision[] {
  const id = activeId(skill, kept);
  const others = [...new Set(typed.map((other) => activeId(skill, other)))];
  if (others.length === 0 || others.includes(id)) throw new InputError(`Name another rule to merge into ${id}.`);
  return [{ verb: "merge", id, others }];
}

function add(skill: Skill, wording: Wording, typedId?: string): Decision[] {
  const { title } = wording;
  if (title === undefined) throw new InputError('Give the rule as an instruction: precedent rules add --title "…".');
  const id = typedId === undefined ? idFromTitle(title) : boundedSlug(typedId, 64);
  if (listRules(skill).some(({ rule, status }) => rule.id === id && (status !== "retired" || typedId === undefined))) {
    throw new InputError(`${skill.name} already has a rule ${id}. Edit that, or choose another id with --id.`);
  }
  return [{ verb: "add", rule: { id, ...wording, title } }];
}

function drop(skill: Skill, id: string, typed: string[]): Decision[] {
  const { rule } = findRule(skill, id);
  return [{ verb: "drop", id: rule.id, comments: typed.map((name) => nameOf(findComment(rule, name), rule)) }];
}

function pin(skill: Skill, id: string, typed: string, words: string | QuoteComment): Decision[] {
  const { rule } = findRule(skill, id);
  const comment = findComment(rule, typed);
  const quoted = rule.examples.find(({ commentId }) => commentId === comment.commentId)?.quote;
  const quote = typeof words === "string" ? words : (quoted ?? words(comment, rule));
  if (!quote?.trim()) {
    throw new InputError(`The words of ${comment.url} are not in the skill or the database. Give them with --quote.`);
  }
  return [{ verb: "pin", id: rule.id, pin: { comment: nameOf(comment, rule), quote } }];
}

function findComment({ id, evidence }: Rule, typed: string): Evidence {
  const [comment, another] = evidence.filter((entry) => isNamed(entry, typed.trim()));
  if (comment && !another) return comment;
  const problem = another ? "names several comments" : "is not a comment";
  throw new InputError(
    `${typed} ${problem} in the evidence of ${id}. Take an address or an id from precedent rules show ${id} --json.`,
  );
}

/** Its address, which a reader of curation.yaml can follow, unless an import gave several comments one. */
function nameOf({ url, commentId }: Evidence, { evidence }: Rule): string {
  return evidence.filter((entry) => isNamed(entry, url)).length === 1 ? url : commentId;
}

function activeId(skill: Skill, id: string): string {
  const { rule, status, reason } = findRule(skill, id);
  if (status === "active") return rule.id;
  const nextStep = {
    rejected: "Accept it first",
    pending: "Accept it first",
    merged: "Reset it first",
    retired: "Add it anew",
  };
  throw new InputError(`${rule.id} is not in use: ${reason}. ${nextStep[status]}.`);
}
