import { InputError } from "../../errors.js";
import { boundedSlug } from "../../text/slug.js";
import { idFromTitle } from "../name-skill.js";
import type { Skill } from "../skill-schema.js";
import type { Wording } from "./curation-schema.js";
import { findRule, listRules } from "./find-rule.js";
import type { Decision } from "./record-decisions.js";

/** Each function checks what was typed against the skill, and says what to record. */

export function accept(skill: Skill, ids: string[], all = false): Decision[] {
  if (ids.length === 0 && !all) throw new InputError("Name a rule, or accept every waiting one with --all.");
  const waiting = all ? listRules(skill).filter(({ status }) => status === "pending") : [];
  return [...ids.map((id) => findRule(skill, id)), ...waiting].map(({ rule, status, reason }) => {
    if (status === "retired")
      throw new InputError(`${rule.id} is retired: ${reason}. Keep it with precedent rules add.`);
    const keep = [...(skill.quieted ?? []), ...(skill.askedToIgnore ?? [])].some(({ id }) => id === rule.id);
    return { verb: "accept", id: rule.id, ...(keep && { keep }) };
  });
}

export function reject(skill: Skill, ids: string[], reason?: string): Decision[] {
  const rules = new Set(ids.map((id) => findRule(skill, id).rule));
  return [...rules].map(({ id, title }) => ({ verb: "reject", id, title, reason }));
}

export function edit(skill: Skill, id: string, wording: Wording): Decision[] {
  if (Object.keys(wording).length === 0) throw new InputError("Say what to change, such as --title or --severity.");
  const { rule, status } = findRule(skill, id);
  return [{ verb: "edit", id: status === "pending" ? rule.id : activeId(skill, id), wording }];
}

export function merge(skill: Skill, kept: string, typed: string[]): Decision[] {
  const id = activeId(skill, kept);
  const others = [...new Set(typed.map((other) => activeId(skill, other)))];
  if (others.length === 0 || others.includes(id)) throw new InputError(`Name another rule to merge into ${id}.`);
  return [{ verb: "merge", id, others }];
}

export function add(skill: Skill, wording: Wording, typedId?: string): Decision[] {
  const { title } = wording;
  if (title === undefined) throw new InputError('Give the rule as an instruction: precedent rules add --title "…".');
  const id = typedId === undefined ? idFromTitle(title) : boundedSlug(typedId, 64);
  if (listRules(skill).some(({ rule, status }) => rule.id === id && (status !== "retired" || typedId === undefined))) {
    throw new InputError(`${skill.name} already has a rule ${id}. Edit that, or choose another id with --id.`);
  }
  return [{ verb: "add", rule: { id, ...wording, title } }];
}

/** The rule may be long gone, so its id is not looked up. */
export function reset(ids: string[]): Decision[] {
  return ids.map((id) => ({ verb: "reset", id: id.trim().toLowerCase() }));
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
