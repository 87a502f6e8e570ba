import { distinctBy, groupBy } from "../../collections.js";
import { categoryMatcher } from "../../config/match-category.js";
import { applyCuration, minedRules } from "../../skill/curation/apply-curation.js";
import type { Curation } from "../../skill/curation/curation-schema.js";
import { idFromTitle } from "../../skill/name-skill.js";
import { type Rule, ruleSchema, type Skill } from "../../skill/skill-schema.js";
import type { Store } from "../../store/open-store.js";
import { findPull } from "../../store/read-history.js";
import { clipAtWord, squeezeSpace } from "../../text/clip.js";
import type { People } from "../../text/sanitise/redact-people.js";
import { scrub } from "../../text/sanitise/scrub-text.js";
import { unusedId } from "../../text/slug.js";
import { END_OF_TIME } from "../../time.js";
import type { Recipe } from "../evolve/draft-skill.js";
import { type GivenCommand, givenCommands, type JudgedFinding, judgedFindings } from "./gather-answers.js";
import { quietRule } from "./quiet-rule.js";

/** How the team has answered, as far as one skill is concerned. */
export interface TeamAnswers {
  findings: JudgedFinding[];
  /** Their text is scrubbed. */
  commands: (GivenCommand & { inCategory: boolean })[];
}

const MAX_TITLE = 400;

export function teamAnswers(store: Store, { category, settings }: Recipe, people: People): TeamAnswers {
  const { repos, until = END_OF_TIME } = settings;
  const isEarly = ({ createdAt }: { createdAt: string }) => createdAt <= until;
  const matches = categoryMatcher(category.routing);
  const commands = givenCommands(store, repos).flatMap((command) => {
    const pull = findPull(store, { repo: command.repo, number: command.pull });
    const text = clipAtWord(squeezeSpace(scrub(command.text, people)), MAX_TITLE);
    const wording = command.verb === "remember" ? text : command.text;
    return text ? { ...command, text: wording, inCategory: pull !== undefined && matches(pull) } : [];
  });
  return { findings: judgedFindings(store, repos).filter(isEarly), commands: commands.filter(isEarly) };
}

/** The rules that came from mining, as against those that a maintainer dictated. */
export function untaughtRules(skill: Skill): Rule[] {
  return minedRules(skill).filter(({ taughtIn }) => !taughtIn);
}

interface Learning {
  previous: Skill | undefined;
  curation: Curation;
  answers: TeamAnswers | undefined;
}

/**
 * The skill with these rules, curated, and with what the team's answers teach. All that the previous skill had learnt
 * stays: a muted rule draws no more answers, and a database that was fetched anew may lack the old ones.
 */
export function learnFromAnswers(skill: Skill, mined: Rule[], { previous, curation, answers }: Learning): Skill {
  const { findings = [], commands = [] } = answers ?? {};
  const rules = [...taughtRules(commands, previous, mined), ...mined];
  const known = new Set([...rules, ...curation.add].map(({ id }) => id));
  const decided = new Set([...curation.keep, ...curation.reject.map(({ id }) => id)]);

  const quieted = [...(previous?.quieted ?? [])];
  for (const [id, own] of groupBy(findings, ({ ruleId }) => ruleId)) {
    const before = quieted.filter((entry) => entry.id === id);
    if (known.has(id) && !decided.has(id)) quieted.push(...quietRule(id, own, before));
  }
  const asked = commands
    .filter(({ verb, text, inCategory }) => verb === "ignore" && (known.has(text) || inCategory))
    .map(({ text: id, url }) => ({ id, url }));
  const askedToIgnore = distinctBy([...(previous?.askedToIgnore ?? []), ...asked], ({ id }) => id);
  return applyCuration({ ...skill, quieted: quieted.length > 0 ? quieted : undefined, askedToIgnore }, rules, curation);
}

/** Each waits for acceptance, in every skill of the repository: a pull's category says little about a dictated rule. */
function taughtRules(commands: GivenCommand[], previous: Skill | undefined, mined: Rule[]): Rule[] {
  const earlier = (previous ? minedRules(previous) : []).filter(({ taughtIn }) => taughtIn);
  const dictated = commands
    .filter(({ verb }) => verb === "remember")
    .map(({ text, url }) =>
      ruleSchema.parse({
        id: idFromTitle(text),
        title: text,
        concern: "correctness",
        severity: "medium",
        needsAcceptance: true,
        taughtIn: url,
      }),
    );
  const taken = new Set(mined.map(({ id }) => id));
  return distinctBy([...earlier, ...dictated], ({ title }) => title.toLowerCase()).map((rule) => ({
    ...rule,
    id: unusedId(rule.id, taken),
    score: mined[0]?.score ?? 1,
  }));
}
