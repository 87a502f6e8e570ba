import { decodeText } from "../files/read-text.js";
import { cutEvidence } from "./evidence-lines.js";
import { checkSkill, parseSkill, parseSkillJson } from "./read-skill.js";
import type { Skill } from "./skill-schema.js";

/** Of each rule's evidence, which stands newest first, this much is plenty to cite from. */
const CITABLE = 20;

const OPENING_KEYS = ["formatVersion", "name", "category", "sample", "sources", "routing", "companions"];

/** All of a skill but its rules, which cost nothing more until they are opened. */
export interface SkimmedSkill extends Omit<Skill, "rules" | "setAside"> {
  /** The skill with only its newest evidence, as this curation.yaml makes it. */
  open(curation?: { text: string; file: string }): Promise<Skill>;
}

/** Reads a rules.json in a time that hardly grows with the history behind it. */
export function skimSkill(content: Buffer | string, file: string): SkimmedSkill {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  const parse = () => parseSkillJson(decodeText(cutEvidence(bytes, CITABLE)), file);
  const opening = openingOf(bytes);
  const data = opening ? parseSkillJson(opening, file) : parse();
  const { rules: _rules, setAside: _setAside, ...head } = checkSkill({ ...data, rules: [], setAside: [] }, file);

  async function open(curation?: { text: string; file: string }): Promise<Skill> {
    const skill = checkSkill(opening ? parse() : data, file);
    if (!curation || !(holdsDecisions(curation.text) || wasCurated(skill))) return skill;
    // Loading these takes a tenth of a review's time.
    const { parseYaml } = await import("../files/read-yaml.js");
    const { curationSchema } = await import("./curation/curation-schema.js");
    const { applyCuration, minedRules } = await import("./curation/apply-curation.js");
    const { value } = parseYaml(curation.text, curation.file, curationSchema);
    // A merged rule's pulls are counted from all of its evidence.
    const whole = value.merge.size > 0 ? parseSkill(decodeText(bytes), file) : skill;
    return applyCuration(whole, minedRules(whole), value);
  }
  return { ...head, open };
}

/** What stands before the rules, as JSON, in a file that is laid out as we write it. */
function openingOf(bytes: Buffer): string | undefined {
  const end = bytes.indexOf('\n  "rules": [');
  const opening = decodeText(bytes.subarray(0, Math.max(end, 0)));
  return OPENING_KEYS.every((key) => opening.includes(`\n  "${key}": `)) ? `${opening}"rules": []}` : undefined;
}

function holdsDecisions(yaml: string): boolean {
  return /^[ \t]*[^\s#]/m.test(yaml);
}

function wasCurated({ rules, setAside = [] }: Skill): boolean {
  return rules.some(({ decisions }) => decisions) || setAside.some(({ status }) => status === "rejected");
}
