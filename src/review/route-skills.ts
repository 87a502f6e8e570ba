import type { Change, ChangedFile } from "../change/change.js";
import { addedText } from "../change/diff/diff-lines.js";
import { categoryMatcher } from "../config/match-category.js";
import { isProseOrText } from "../paths/file-kind.js";
import { inScope } from "../paths/match-paths.js";
import { natureOf, rulesAndLessons } from "../skill/describe-rule.js";
import type { Rule, Skill } from "../skill/skill-schema.js";
import { wordsOf } from "../text/words.js";
import { precedentsOf } from "./checks/new-finding.js";
import type { PassContext, SkillRule } from "./pass.js";
import { anticipateRules } from "./precedents/anticipate-rules.js";
import type { ChecklistItem } from "./review.js";

/** As many as a person will still go through. */
const CHECKLIST_LENGTH = 7;

export function routeSkills<T extends Pick<Skill, "routing">>(skills: T[], { title, labels, files }: Change): T[] {
  const signals = { title: title ?? null, labels: labels ?? null, files: files.map(({ path }) => path) };
  return skills.filter(({ routing }) => categoryMatcher(routing, { inPassing: true })(signals));
}

/** The skills take turns, each offering its likeliest rule. A rule that several hold counts once. */
export function orderRules(skills: Skill[], { title }: Change, files: ChangedFile[]): SkillRule[] {
  const places = files.map((file) => ({ path: file.path, code: addedText(file) }));
  const ranked = skills
    .flatMap((skill) =>
      anticipateRules(rulesAndLessons(skill), { title: title ?? null, files: places }).map(({ rule }, rank) => ({
        rule,
        skill,
        rank,
      })),
    )
    .sort((a, b) => a.rank - b.rank);
  const once = new Map<string, SkillRule>();
  for (const { rule, skill } of ranked) {
    const first = once.get(rule.id) ?? { rule, skill };
    const detectors = new Map([...first.rule.detectors, ...rule.detectors].map((each) => [JSON.stringify(each), each]));
    once.set(rule.id, { ...first, rule: { ...first.rule, detectors: [...detectors.values()] } });
  }
  return [...once.values()];
}

/** The rules that concern these files and that no finding has raised already, first those particular to the change. */
export function checklistOf({ rules, files, found }: PassContext): ChecklistItem[] {
  const words = new Set(files.flatMap((file) => wordsOf(addedText(file))));
  const isUsed = (symbol: string) => wordsOf(symbol).every((word) => words.has(word));
  // A rule with names is about the code that uses them, wherever else it was raised.
  const isParticular = (rule: Rule) =>
    natureOf(rule) === "lesson" ||
    (natureOf(rule) === "convention" && (rule.symbols.length > 0 ? rule.symbols.some(isUsed) : rule.paths.length > 0));
  // The check of torch.load raises a mined rule under an id of its own, but with that rule's quote.
  const raised = new Set(found.flatMap(({ ruleId, quote }) => [ruleId, quote?.text]));
  return rules
    .filter(({ rule }) => !raised.has(rule.id) && !rule.examples.some(({ quote }) => raised.has(quote)))
    .filter(({ rule }) =>
      files.some(
        ({ path }) =>
          inScope(rule.paths, path) &&
          (rule.concern === "documentation" || rule.paths.length > 0 || !isProseOrText(path)),
      ),
    )
    .map(({ rule, skill }) => {
      const { id: ruleId, title, severity, pullCount } = rule;
      const { precedents } = precedentsOf(rule);
      return { ruleId, skill: skill.name, title, severity, pullCount, particular: isParticular(rule), precedents };
    })
    .sort((a, b) => Number(b.particular) - Number(a.particular))
    .slice(0, CHECKLIST_LENGTH);
}
