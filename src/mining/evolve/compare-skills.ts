import { frequency, rulesAndLessons, threadsOf } from "../../skill/describe-rule.js";
import { CHECKLIST_SIZE, type Rule, type Skill } from "../../skill/skill-schema.js";
import { SEVERITIES } from "../../vocabulary.js";

export const CHANGE_KINDS = ["added", "retired", "strengthened", "weakened", "reworded", "pending"] as const;

export interface RuleChange {
  id: string;
  title: string;
  detail: string;
  /** A thread that supports the rule. */
  url?: string;
}

export type Changes = Record<(typeof CHANGE_KINDS)[number], RuleChange[]>;

export function noChanges(): Changes {
  return { added: [], retired: [], strengthened: [], weakened: [], reworded: [], pending: [] };
}

/** The changes that matter. Counts, scores and quotes that moved are not among them. */
export function compareSkills(previous: Skill | undefined, next: Skill): Changes {
  const changes = noChanges();
  const note = (kind: keyof Changes, rule: Rule, detail: string) =>
    changes[kind].push({ id: rule.id, title: rule.title, detail, url: threadsOf(rule)[0]?.url });
  const before = new Map(previous && entriesOf(previous).map((entry) => [entry.rule.id, entry]));

  for (const { rule, listed } of entriesOf(next)) {
    const [old, count] = [before.get(rule.id), frequency(rule, next)];
    before.delete(rule.id);
    if (!old) {
      note("added", rule, listed ? `${count}, on the checklist` : count);
      continue;
    }
    if (wordingOf(old.rule) !== wordingOf(rule)) {
      note("reworded", rule, old.rule.title === rule.title ? "its explanation changed" : `was: ${old.rule.title}`);
    }
    if (old.rule.severity !== rule.severity) {
      const graver = SEVERITIES.indexOf(rule.severity) < SEVERITIES.indexOf(old.rule.severity);
      note(graver ? "strengthened" : "weakened", rule, `from ${old.rule.severity} to ${rule.severity}, ${count}`);
    }
    if (old.listed !== listed) {
      note(listed ? "strengthened" : "weakened", rule, `${listed ? "onto" : "off"} the checklist, ${count}`);
    }
  }

  for (const { rule } of before.values()) {
    note("retired", rule, next.setAside?.find((entry) => entry.rule.id === rule.id)?.reason ?? "no longer a rule");
  }
  const waiting = new Set(pendingRules(previous).map(({ id }) => id));
  for (const rule of pendingRules(next)) if (!waiting.has(rule.id)) note("pending", rule, frequency(rule, next));
  return changes;
}

function entriesOf(skill: Skill): { rule: Rule; listed: boolean }[] {
  const places = Math.min(CHECKLIST_SIZE, skill.rules.length);
  return rulesAndLessons(skill).map((rule, rank) => ({ rule, listed: rank < places }));
}

export function pendingRules(skill: Skill | undefined): Rule[] {
  return (skill?.setAside ?? []).filter(({ status }) => status === "pending").map(({ rule }) => rule);
}

export function anyChange(changes: Changes): boolean {
  return CHANGE_KINDS.some((kind) => changes[kind].length > 0);
}

function wordingOf({ title, why, lookFor, antiPattern }: Rule): string {
  return JSON.stringify([title, why, lookFor, antiPattern]);
}
