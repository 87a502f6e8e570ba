import { minedRules } from "../../skill/curation/apply-curation.js";
import { describeQuieting } from "../../skill/curation/apply-quieting.js";
import { frequency, quickChecklist, rulesAndLessons, rulesSetAside, threadsOf } from "../../skill/describe-rule.js";
import type { Rule, Skill } from "../../skill/skill-schema.js";
import { clipList } from "../../text/clip.js";
import { severityRank } from "../../vocabulary.js";

export const CHANGE_KINDS = [
  "added",
  "retired",
  "strengthened",
  "weakened",
  "reworded",
  "pending",
  "muted",
  "narrowed",
] as const;

export interface RuleChange {
  id: string;
  title: string;
  detail: string;
  /** A thread that supports the rule. */
  url?: string;
  /** The findings whose dismissal muted or narrowed it. */
  threads?: string[];
}

export type Changes = Record<(typeof CHANGE_KINDS)[number], RuleChange[]>;

export function noChanges(): Changes {
  return { added: [], retired: [], strengthened: [], weakened: [], reworded: [], pending: [], muted: [], narrowed: [] };
}

/** The changes that matter. Counts, scores and quotes that moved are not among them. */
export function compareSkills(previous: Skill | undefined, next: Skill): Changes {
  const changes = noChanges();
  const note = (kind: keyof Changes, rule: Rule, detail: string) =>
    changes[kind].push({ id: rule.id, title: rule.title, detail, url: rule.taughtIn ?? threadsOf(rule)[0]?.url });
  const before = new Map(previous && entriesOf(previous).map((entry) => [entry.rule.id, entry]));

  for (const { rule, listed } of entriesOf(next)) {
    const [old, count] = [before.get(rule.id), frequency(rule, next)];
    before.delete(rule.id);
    if (!old) {
      const lesson = rule.nature === "lesson" && `a lesson about ${clipList(rule.paths, 2) || "the code"}`;
      note("added", rule, lesson || (listed ? `${count}, on the checklist` : count));
      continue;
    }
    if (wordingOf(old.rule) !== wordingOf(rule)) {
      note("reworded", rule, old.rule.title === rule.title ? "its explanation changed" : `was: ${old.rule.title}`);
    }
    if (old.rule.severity !== rule.severity) {
      const graver = severityRank(rule.severity) < severityRank(old.rule.severity);
      note(graver ? "strengthened" : "weakened", rule, `from ${old.rule.severity} to ${rule.severity}, ${count}`);
    }
    if (old.listed !== listed) {
      note(listed ? "strengthened" : "weakened", rule, `${listed ? "onto" : "off"} the checklist, ${count}`);
    }
  }

  noteAnswers(changes, previous, next);
  for (const { rule } of before.values()) {
    if (changes.muted.some(({ id }) => id === rule.id)) continue;
    note("retired", rule, next.setAside?.find((entry) => entry.rule.id === rule.id)?.reason ?? "no longer a rule");
  }
  const waiting = new Set(pendingRules(previous).map(({ id }) => id));
  for (const rule of pendingRules(next)) if (!waiting.has(rule.id)) note("pending", rule, frequency(rule, next));
  return changes;
}

function entriesOf(skill: Skill): { rule: Rule; listed: boolean }[] {
  const checklist = quickChecklist(skill.rules);
  return rulesAndLessons(skill).map((rule) => ({ rule, listed: checklist.includes(rule) }));
}

/** What the team's answers to findings have newly done, or ask for. */
function noteAnswers(changes: Changes, previous: Skill | undefined, next: Skill): void {
  const rules = [...(previous ? rulesAndLessons(previous) : []), ...minedRules(next), ...rulesAndLessons(next)];
  const titles = new Map(rules.map(({ id, title }) => [id, title]));
  for (const entry of next.quieted ?? []) {
    const { id, folder, threads } = entry;
    if (previous?.quieted?.some((old) => old.id === id && old.folder === folder)) continue;
    const change = { id, title: titles.get(id) ?? id, detail: describeQuieting(entry), threads };
    changes[folder ? "narrowed" : "muted"].push(change);
  }
  for (const { id, url } of next.askedToIgnore ?? []) {
    if (previous?.askedToIgnore?.some((old) => old.id === id)) continue;
    const detail = `a maintainer asks to ignore it, which \`precedent rules reject ${id}\` does`;
    changes.pending.push({ id, title: titles.get(id) ?? "Not a rule of this skill.", detail, url });
  }
}

export function pendingRules(skill: Skill | undefined): Rule[] {
  return skill ? rulesSetAside(skill, "pending") : [];
}

export function anyChange(changes: Changes): boolean {
  return CHANGE_KINDS.some((kind) => changes[kind].length > 0);
}

function wordingOf({ title, why, lookFor, antiPattern }: Rule): string {
  return JSON.stringify([title, why, lookFor, antiPattern]);
}
