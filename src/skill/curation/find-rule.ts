import { InputError } from "../../errors.js";
import { type Rule, ruleSchema, type SetAside, type Skill } from "../skill-schema.js";

export interface ListedRule {
  rule: Rule;
  status: "active" | Exclude<SetAside["status"], "replaced">;
  /** From 1, for an active rule that is not a lesson. */
  rank?: number;
  reason?: string;
}

/** The rules in use, in rank order, then the lessons, then the others. */
export function listRules({ rules, lessons, setAside = [] }: Skill): ListedRule[] {
  return [
    ...rules.map((rule, index): ListedRule => ({ rule, status: "active", rank: index + 1 })),
    ...lessons.map((rule): ListedRule => ({ rule, status: "active" })),
    ...setAside.flatMap(({ rule, status, reason }) => (status === "replaced" ? [] : [{ rule, status, reason }])),
  ];
}

/** The rejected checks and lenses, in the shape of rules. */
export function listSilenced({ silenced = [] }: Skill): ListedRule[] {
  const standIn = { title: "Built into the review.", concern: "correctness", severity: "question", nature: "general" };
  return silenced.map((id) => ({
    rule: ruleSchema.parse({ ...standIn, id }),
    status: "rejected",
    reason: "rejected in curation.yaml",
  }));
}

export function holdsRule(skill: Skill, typed: string): boolean {
  return listRules(skill).some(({ rule }) => rule.id.toLowerCase() === typed.trim().toLowerCase());
}

export function findRule(skill: Skill, typed: string): ListedRule {
  const id = typed.trim().toLowerCase();
  const entries = listRules(skill);
  const found = entries.find(({ rule }) => rule.id.toLowerCase() === id);
  if (found) return found;
  const ranked = entries.find(({ rank }) => String(rank) === id);
  const near = ranked ? [ranked.rule.id] : nearIds(entries, id);
  const nextStep =
    near.length > 0 ? `Did you mean ${near.slice(0, 3).join(" or ")}?` : "See precedent rules list --all.";
  throw new InputError(`${skill.name} has no rule "${typed}". ${nextStep}`);
}

export function nearIds(entries: ListedRule[], id: string): string[] {
  return entries.map(({ rule }) => rule.id).filter((other) => id && (other.includes(id) || id.includes(other)));
}
