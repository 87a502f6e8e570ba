import type { Quieting, Rule, Skill } from "../skill-schema.js";
import type { Curation } from "./curation-schema.js";

/** What the team's dismissals have done to a rule, unless curation.yaml keeps it as it was. */
export function quietingsOf({ id }: Rule, { quieted = [] }: Skill, { keep }: Curation): Quieting[] {
  return keep.includes(id) ? [] : quieted.filter((entry) => entry.id === id);
}

export function describeQuieting({ folder, threads, answered }: Quieting): string {
  const count = `the team dismissed ${threads.length} of its last ${answered} answered findings`;
  return folder ? `left out of \`${folder}/\`, where ${count}` : `muted, because ${count}`;
}

/** The rule without the folders in which the team keeps dismissing it. */
export function narrowRule(rule: Rule, quietings: Quieting[]): Rule {
  const exclusions = quietings.flatMap(({ folder }) => (folder ? `!${folder}/**` : []));
  if (exclusions.length === 0) return rule;
  const narrow = <T extends { paths: string[] }>(scoped: T) => ({ ...scoped, paths: [...scoped.paths, ...exclusions] });
  return { ...narrow(rule), detectors: rule.detectors.map(narrow), decisions: [...(rule.decisions ?? []), "narrowed"] };
}
