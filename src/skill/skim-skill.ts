import { JSONParser } from "@streamparser/json";
import { decodeLossily, decodeText } from "../files/read-text.js";
import { parseYaml } from "../files/read-yaml.js";
import { applyCuration, minedRules } from "./curation/apply-curation.js";
import { curationSchema } from "./curation/curation-schema.js";
import { checkSkill, parseSkillJson } from "./read-skill.js";
import { FORMAT_VERSION, type Skill } from "./skill-schema.js";

/** What a review needs in order to tell whether a skill applies. */
const HEAD = ["formatVersion", "name", "category", "sample", "sources", "routing"];
const OPENING_BYTES = 2048;

/** Of each rule's evidence, which stands newest first, this much is plenty to cite from. */
const CITABLE = 20;

/** Until it is opened, only the fields of `HEAD` are the file's; the others have their defaults. */
export interface SkimmedSkill extends Omit<Skill, "rules"> {
  /** The skill with only its newest evidence, as this curation.yaml makes it. */
  open(curation?: { text: string; file: string }): Skill;
}

/** A rules.json can hold megabytes of evidence, and most skills do not apply to a given change. */
export function skimSkill(content: Buffer | string, file: string): SkimmedSkill {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  const { rules: _rules, ...head } = checkSkill({ ...headOf(bytes, file), rules: [] }, file);
  return {
    ...head,
    open(curation) {
      const decisions = curation && parseYaml(curation.text, curation.file, curationSchema).value;
      const data: { rules?: unknown } = parseSkillJson(decodeText(bytes, file), file);
      // A merged rule's pulls are counted from all of its evidence.
      if (!decisions?.merge.size && Array.isArray(data.rules)) {
        for (const rule of data.rules) if (Array.isArray(rule?.evidence)) rule.evidence.splice(CITABLE);
      }
      const skill = checkSkill(data, file);
      return decisions ? applyCuration(skill, minedRules(skill), decisions) : skill;
    },
  };
}

/** We write these fields first. A file in another order, or a damaged one, is parsed whole. */
function headOf(bytes: Buffer, file: string): object {
  const opening = new Map<unknown, unknown>();
  const parser = new JSONParser({ paths: ["$.*"] });
  parser.onValue = ({ key, value }) => opening.set(key, value);
  parser.onError = () => opening.clear();
  parser.write(decodeLossily(bytes.subarray(0, OPENING_BYTES)));
  const usable = HEAD.every((key) => opening.has(key)) && opening.get("formatVersion") === FORMAT_VERSION;
  const fields = usable ? opening : new Map(Object.entries(parseSkillJson(decodeText(bytes, file), file)));
  return Object.fromEntries(HEAD.map((key) => [key, fields.get(key)]));
}
