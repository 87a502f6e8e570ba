import { globMatcher } from "../../paths/match-paths.js";
import { withFactor, withoutFactors } from "../../skill/adjust-score.js";
import { lookalikeFinder } from "../../skill/compare-rules.js";
import { countCitedPulls, lastRaised } from "../../skill/count-evidence.js";
import type { Evidence, Rule } from "../../skill/skill-schema.js";
import { DAY_MS } from "../../time.js";
import { PLACING_FACTORS } from "./keep-order.js";
import { type CheckoutIndex, hasSymbol, isCovered } from "./read-checkout.js";

/** A rule that mining no longer finds loses half its score in this long, and retires after twice that. */
const HALF_LIFE_DAYS = 90;
const FADING_FACTOR = "fading";

export interface Fading {
  /** The rules that mining found this time. */
  found: Rule[];
  /** The comment is still feedback on a pull of the selection. */
  stands(evidence: Evidence): boolean;
  /** Where the history ended for the previous skill, and where it ends now. */
  before: string;
  now: string;
}

/** Clusters shift as history grows. A rule that slips out of them fades while its comments stand, then retires. */
export function fadeRules(missing: Rule[], { found, stands, before, now }: Fading): Rule[] {
  const successorOf = lookalikeFinder(found);
  return missing.map((rule) => {
    if (rule.retired) return rule;
    if (rule.evidence.length === 0 || !rule.evidence.every(stands)) {
      const left = countCitedPulls(rule.evidence.filter(stands));
      return retire(rule, "evidence", `the history now supports it on ${left} of its ${rule.pullCount} pulls`);
    }
    if (rule.pullCount < 2) return retire(rule, "evidence", "it was raised on only one pull");
    const successor = successorOf(rule);
    if (successor) return retire(rule, "evidence", `its comments now support ${successor.id}`);

    const fadingSince = rule.fadingSince ?? before;
    const halvings = Math.max(0, Date.parse(now) - Date.parse(fadingSince) || 0) / DAY_MS / HALF_LIFE_DAYS;
    const note = `mining has not found it since ${fadingSince.slice(0, 10)}`;
    if (halvings > 2) return retire(rule, "evidence", note);
    const plain = withoutFactors(rule, [FADING_FACTOR, ...PLACING_FACTORS]);
    return withFactor({ ...plain, fadingSince }, FADING_FACTOR, 0.5 ** halvings, note);
  });
}

/** The reason is all that a reader needs of a retired rule; its evidence stays, for knowing it if it returns. */
function retire(rule: Rule, cause: "evidence" | "checkout", reason: string): Rule {
  return { ...rule, examples: [], retired: { cause, reason } };
}

/**
 * Retires the rules whose paths and symbols are all gone. With no checkout of a repository that a rule's evidence
 * comes from, an earlier verdict stands until the rule is raised again.
 */
export function retireGone(rules: Rule[], earlier: Rule[], checkouts: CheckoutIndex[]): Rule[] {
  const verdicts = new Map(earlier.filter(({ retired }) => retired?.cause === "checkout").map((r) => [r.id, r]));
  return rules.map((rule) => {
    if (rule.retired) return rule;
    if (isCovered(rule, checkouts)) {
      const gone = [...rule.paths, ...rule.symbols].map((name) => `\`${name}\``).join(", ");
      return isGone(rule, checkouts) ? retire(rule, "checkout", `the checkout no longer has ${gone}`) : rule;
    }
    const verdict = verdicts.get(rule.id);
    const holds = verdict?.retired && lastRaised(rule.evidence) <= lastRaised(verdict.evidence);
    return holds ? { ...rule, examples: [], retired: verdict.retired } : rule;
  });
}

function isGone({ paths, symbols, title, origin, nature }: Rule, checkouts: CheckoutIndex[]): boolean {
  // "Add a test" outlives the helpers that reviewers happened to name.
  const restsOnSymbols = symbols.some((symbol) => origin !== "catalogue" || title.includes(symbol));
  if (paths.length === 0 && !restsOnSymbols) return false;
  const isRulePath = globMatcher(paths, { depth: "root", ignoreCase: false });
  const hasPath = checkouts.some(({ files }) => files.some(isRulePath));
  const hasName = checkouts.some(({ identifiers }) => symbols.some((symbol) => hasSymbol(identifiers, symbol)));
  // A lesson is shown only where its file is changed, so names that live on elsewhere do not save it.
  if (nature === "lesson") return !hasPath || (restsOnSymbols && !hasName);
  // A convention that a model worded may name a case in point, and outlive it.
  if (origin === "model" && paths.length === 0 && !symbols.some((symbol) => title.includes(symbol))) return false;
  return !hasPath && !hasName;
}
