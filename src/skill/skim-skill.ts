import { join } from "node:path";
import { JSONParser } from "@streamparser/json";
import { decodeLossily, decodeText, readText } from "../files/read-text.js";
import { firstSide } from "../files/split-conflict.js";
import { applyCuration, minedRules } from "./curation/apply-curation.js";
import { type Curation, decidedIds } from "./curation/curation-schema.js";
import { checkSkill, parseSkillJson, RULES_FILE } from "./read-skill.js";
import { FORMAT_VERSION, type Skill } from "./skill-schema.js";

/** What a review needs in order to tell whether a skill applies. */
const HEAD = ["formatVersion", "name", "category", "sample", "sources", "routing"];
const OPENING_BYTES = 2048;

/** Of each rule's evidence, which stands newest first, this much is plenty to cite from. */
const CITABLE = 20;

/** Until it is opened, only the fields of `HEAD` are the file's; the others have their defaults. */
export interface SkimmedSkill extends Omit<Skill, "rules"> {
  /** The skill with only its newest evidence, as these decisions make it. */
  open(decisions?: Curation): Skill;
}

/** A rules.json can hold megabytes of evidence, and most skills do not apply to a given change. */
export function skimSkill(content: Buffer | string, file: string): SkimmedSkill {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  const { rules: _rules, ...head } = checkSkill({ ...headOf(bytes, file), rules: [] }, file);
  return {
    ...head,
    open(decisions) {
      const data: { rules?: unknown } = parseSkillJson(decodeText(bytes, file), file);
      // A rule that is merged, trimmed or rejected is counted, or known again, from all of its evidence.
      const decided = new Set(decisions && decidedIds(decisions));
      for (const rule of Array.isArray(data.rules) ? data.rules : []) {
        if (Array.isArray(rule?.evidence) && !decided.has(String(rule.id).toLowerCase())) rule.evidence.splice(CITABLE);
      }
      const skill = checkSkill(data, file);
      return decisions ? applyCuration(skill, minedRules(skill), decisions) : skill;
    },
  };
}

/** Enough to choose a skill by, even in the middle of a merge. */
export function readSkillHead(dir: string): SkimmedSkill {
  const file = join(dir, RULES_FILE);
  return skimSkill(firstSide(readText(file)), file);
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
