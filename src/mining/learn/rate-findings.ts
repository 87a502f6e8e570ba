import { groupBy } from "../../collections.js";
import { asExpected } from "../../errors.js";
import { reposOf } from "../../skill/describe-rule.js";
import type { Skill } from "../../skill/skill-schema.js";
import { openStore, type Store } from "../../store/open-store.js";
import { type JudgedFinding, judgedFindings } from "./gather-answers.js";
import { FINDING_FATES, type FindingFate, isActedOn } from "./judge-finding.js";

export interface FindingRate extends Record<FindingFate, number> {
  /** A rule's id, or a lens's or a check's name as a review prints it. */
  ruleId: string;
  posted: number;
  actedOn: number;
  /** `actedOn` as a share of the findings that are not open; null while all are. */
  rate: number | null;
}

/** For each rule and lens, the most posted first. */
export function findingRates(findings: JudgedFinding[]): FindingRate[] {
  return [...groupBy(findings, ({ ruleId }) => ruleId)]
    .map(([ruleId, own]) => {
      const counts = Object.fromEntries(
        FINDING_FATES.map((fate) => [fate, own.filter((finding) => finding.fate === fate).length]),
      ) as Record<FindingFate, number>;
      const [actedOn, settled] = [own.filter(({ fate }) => isActedOn(fate)).length, own.length - counts.open];
      return { ruleId, posted: own.length, actedOn, ...counts, rate: settled > 0 ? actedOn / settled : null };
    })
    .sort((a, b) => b.posted - a.posted || (a.ruleId < b.ruleId ? -1 : 1));
}

/** A rule is explained just as well without its rate, so a database that is missing or unreadable gives none. */
export function storedRate(file: string, skill: Skill, ruleId: string): FindingRate | undefined {
  let store: Store | undefined;
  try {
    store = openStore(file, "read");
    return findingRates(judgedFindings(store, reposOf(skill))).find((rate) => rate.ruleId === ruleId);
  } catch (error) {
    if (asExpected(error)) return undefined;
    throw error;
  } finally {
    store?.close();
  }
}

/** Such as "12 posted: 8 acted on (73%), 2 dismissed, 1 ignored, 1 open". */
export function describeRate({ posted, actedOn, rate, dismissed, ignored, open }: FindingRate): string {
  const others = Object.entries({ dismissed, ignored, open }).filter(([, count]) => count > 0);
  const acted = rate === null ? [] : [`${actedOn} acted on (${Math.round(100 * rate)}%)`];
  return `${posted} posted: ${[...acted, ...others.map(([fate, count]) => `${count} ${fate}`)].join(", ")}`;
}
