import type { People } from "../text/sanitise/redact-people.js";
import { redactSecrets } from "../text/sanitise/redact-secrets.js";
import { scrub, scrubCode, visible } from "../text/sanitise/scrub-text.js";
import { idFromTitle } from "./name-skill.js";
import type { Evidence, Rule, Skill } from "./skill-schema.js";

/** rules.json is committed and read by agents too, so it holds nothing that the Markdown may not. */
export function scrubSkill(skill: Skill, people: People): Skill {
  const scrubPath = pathScrubber();
  const scrubAll = (rules: Rule[]) => rules.map((rule) => scrubRule(rule, people, scrubPath));
  return { ...skill, rules: scrubAll(skill.rules), lessons: scrubAll(skill.lessons) };
}

function scrubRule(rule: Rule, people: People, scrubPath: ReturnType<typeof pathScrubber>): Rule {
  const prose = (text: string) => scrub(text, people);
  const isClean = (code: string) => scrubCode(code, people) === code;
  const title = prose(rule.title).trim() || rule.id;
  // An id that mining made from the words of a comment can repeat what its title has just lost.
  const idIsClean = title === rule.title && rule.id.split("-").every(isClean);
  return {
    ...rule,
    id: idIsClean || rule.origin === "catalogue" ? rule.id : idFromTitle(title),
    title,
    why: prose(rule.why),
    lookFor: rule.lookFor.map(prose),
    antiPattern: rule.antiPattern && prose(rule.antiPattern),
    area: rule.area && prose(rule.area),
    contrast: rule.contrast && {
      wrong: scrubCode(rule.contrast.wrong, people),
      right: scrubCode(rule.contrast.right, people),
    },
    symbols: rule.symbols.filter(isClean),
    paths: rule.paths.filter(isClean),
    terms: rule.terms.filter(isClean),
    triggers: rule.triggers && Object.fromEntries(Object.entries(rule.triggers).filter(([trait]) => isClean(trait))),
    detectors: rule.detectors.filter(
      (detector) => redactSecrets(JSON.stringify(detector)) === JSON.stringify(detector),
    ),
    examples: rule.examples.map((example) => ({
      ...scrubPath(example),
      quote: prose(example.quote),
      hunk: example.hunk && scrubCode(example.hunk, people),
    })),
    evidence: rule.evidence.map(scrubPath),
  };
}

/** Thousands of comments stand on a few files, so each path is scrubbed once. */
function pathScrubber() {
  const scrubbed = new Map<string, string>();
  return <T extends Evidence>(evidence: T): T => {
    if (!evidence.path) return evidence;
    const path = scrubbed.get(evidence.path) ?? redactSecrets(visible(evidence.path));
    scrubbed.set(evidence.path, path);
    return path === evidence.path ? evidence : { ...evidence, path };
  };
}
