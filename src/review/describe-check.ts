import { existsSync } from "node:fs";
import { basename, extname, resolve } from "node:path";
import type { Config } from "../config/config-schema.js";
import {
  companionId,
  lensId,
  PROTECTED_PATH,
  SIMILAR_FEEDBACK,
  TORCH_LOAD_CHECK,
  WAIVER,
} from "../skill/curation/silence.js";
import type { Skill } from "../skill/skill-schema.js";
import { NO_RULE } from "./given-findings.js";
import { loadLenses } from "./model/load-lenses.js";

/** What a review says under an id that is not a rule's, or undefined where no review could print that id. */
export function describeCheck(id: string, skills: Skill[], { review, root }: Config): string | undefined {
  const guide = /^guide\/(.+)/i.exec(id)?.[1];
  if (guide) return [root, "."].some((dir) => existsSync(resolve(dir, guide))) ? `The guide ${guide}.` : undefined;
  const ownLenses = review.lenses.map((file) => ({ id: basename(file, extname(file)), title: file }));
  const checks = [
    [SIMILAR_FEEDBACK, "Earlier feedback on similar code."],
    [NO_RULE, "A finding given to --findings that names no rule."],
    [lensId("scope"), "The change departs from its description or its docs."],
    [PROTECTED_PATH, "A protected path is changed."],
    [WAIVER, "A comment waives a finding."],
    [TORCH_LOAD_CHECK, "Pass `weights_only=True` to `torch.load`."],
    ...skills
      .flatMap(({ companions }) => companions)
      .map((companion) => [companionId(companion), `A change in \`${companion.expect}\` is missing.`]),
    ...[...ownLenses, ...loadLenses()].map((lens) => [lensId(lens.id), `The lens: ${lens.title}`]),
    ...review.gates.map(({ name }) => [`gate/${name}`, `The gate ${name} fails.`]),
    ...review.checks.map(({ name }) => [`check/${name}`, `The check ${name} fails.`]),
  ];
  return checks.find(([known]) => known?.toLowerCase() === id.toLowerCase())?.[1];
}
