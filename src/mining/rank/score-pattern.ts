import { groupBy, sum } from "../../collections.js";
import { natureOf } from "../../skill/describe-rule.js";
import type { ScoreFactor } from "../../skill/skill-schema.js";
import { plural } from "../../terminal/output.js";
import { YEAR_MS } from "../../time.js";
import { type Outcome, SEVERITIES, type Severity, severityRank } from "../../vocabulary.js";
import type { Feedback, Pattern } from "../types.js";

export interface Scoring {
  /** The time of the newest feedback. Age counts from here, never from the clock. */
  latest: number;
  reviewedPulls: number;
  hasStanding(feedback: Feedback): boolean;
}

const OUTCOME_WEIGHT: Record<Outcome, number> = { accepted: 1.3, unknown: 1, disputed: 0.3 };
const CHANGES_REQUESTED = 1.5;
const NIT = 0.5;
const WITHOUT_STANDING = 0.8;

/** One reviewer's first pulls count in full; after that, twice the pulls add one. */
const REVIEWER_CAP = 3;

const WELL_SUPPORTED = 5;
const BROAD_SUPPORT = 1.25;

/** Feedback counts in full for a year, and then halves each year. */
function freshness({ comment }: Feedback, { latest }: Scoring): number {
  return 0.5 ** Math.max(0, (latest - Date.parse(comment.createdAt)) / YEAR_MS - 1);
}

/**
 * A habit that has taken hold is seldom raised, so only the time since it last was counts. The score halves in this
 * many years. A convention's starts to fall only after the first such span, and a lesson's at once.
 */
const HABIT_YEARS = 3;

/** A model's convention is worth the place of general advice that was raised this many times as often. */
const CONVENTION_WEIGHT = 2;

/** Frequency ranks conventions. Of two that are raised about as often, the one that guards against harm comes first. */
const SEVERITY_WEIGHT: Record<Severity, number> = { critical: 1.5, high: 1.25, medium: 1, low: 0.8, question: 0.8 };

/** What is left of a convention that is never raised on a line: it is about running a pull, which a diff does not show. */
const OFF_THE_CODE = 0.4;

/** The signals that weigh one comment, each with the words that report it. */
const SIGNALS: {
  name: string;
  /** Conventions rank by how often they are raised, however lightly or long ago. */
  generalOnly?: boolean;
  weight(feedback: Feedback, scoring: Scoring): number;
  note(count: (test: (weight: number) => boolean) => number): string;
}[] = [
  {
    name: "outcomes",
    weight: ({ outcome }) => OUTCOME_WEIGHT[outcome],
    note: (count) =>
      `${count((w) => w > 1)} accepted, ${count((w) => w < 1)} disputed, ${count((w) => w === 1)} unknown`,
  },
  {
    name: "changes requested",
    generalOnly: true,
    weight: ({ changesRequested }) => (changesRequested ? CHANGES_REQUESTED : 1),
    note: (count) => `${count((w) => w > 1)} from a reviewer who requested changes`,
  },
  {
    name: "nits",
    generalOnly: true,
    weight: ({ nit }) => (nit ? NIT : 1),
    note: (count) => `${count((w) => w < 1)} marked as a nit`,
  },
  {
    name: "standing",
    weight: (feedback, scoring) => (scoring.hasStanding(feedback) ? 1 : WITHOUT_STANDING),
    note: (count) => `${count((w) => w === 1)} from a maintainer or regular reviewer`,
  },
  {
    name: "age",
    generalOnly: true,
    weight: freshness,
    note: (count) => `${count((w) => w < 1)} over a year older than the newest feedback`,
  },
];

/** A pull counts once however often it raises the pattern: by its weightiest comment. */
export function oneForEachPull(feedback: Feedback[], scoring: Scoring): Feedback[] {
  const weight = (item: Feedback) => SIGNALS.reduce((product, signal) => product * signal.weight(item, scoring), 1);
  return [...groupBy(feedback, ({ pull }) => pull).values()].map((group) =>
    group.reduce((best, item) => (weight(item) > weight(best) ? item : best)),
  );
}

/** `counted` has one comment for each pull. The score is the product of the factors. */
export function scorePattern(
  pattern: Pattern,
  counted: Feedback[],
  lift: number | undefined,
  scoring: Scoring,
): ScoreFactor[] {
  const byReviewer = [...groupBy(counted, ({ comment }) => comment.author).values()].map((own) => own.length);
  const capped = byReviewer.map((pulls) =>
    pulls <= REVIEWER_CAP ? pulls : REVIEWER_CAP + Math.log2(pulls / REVIEWER_CAP),
  );
  const repos = new Set(counted.map(({ pull }) => pull.repo)).size;
  const isGeneral = natureOf(pattern) === "general";
  const factors: ScoreFactor[] = [
    { name: "pulls", value: counted.length, note: `raised on ${plural(counted.length, "pull")}, each counted once` },
    {
      name: "reviewers",
      value: (sum(capped) / counted.length) * (byReviewer.length === 1 ? 0.7 : 1),
      note: `one voice counts for less, and so do a reviewer's pulls past ${REVIEWER_CAP}`,
    },
    ...SIGNALS.filter(({ generalOnly }) => isGeneral || !generalOnly).map(({ name, weight, note }) => {
      const weights = counted.map((item) => weight(item, scoring));
      return { name, value: sum(weights) / weights.length, note: note((test) => weights.filter(test).length) };
    }),
  ];
  const add = (name: string, value: number, note: string) => factors.push({ name, value, note });
  if (!isGeneral) {
    const last = pattern.asks.reduce((time, { feedback }) => Math.max(time, Date.parse(feedback.comment.createdAt)), 0);
    const spans = (scoring.latest - last) / YEAR_MS / HABIT_YEARS;
    add(
      "age",
      0.5 ** Math.max(0, spans - (pattern.nature === "lesson" ? 0 : 1)),
      `last raised in ${new Date(last).getUTCFullYear()}`,
    );
  }
  if (natureOf(pattern) === "convention" && pattern.origin === "model") {
    add("severity", SEVERITY_WEIGHT[pattern.severity], `breaking it is a ${pattern.severity} fault`);
    const onLines = pattern.asks.filter(({ feedback }) => feedback.comment.kind === "inline").length;
    // Proof for approval is asked of a change as a whole.
    const share = pattern.kind === "approval" ? 1 : onLines / pattern.asks.length;
    if (share < 1) add("on the code", OFF_THE_CODE + (1 - OFF_THE_CODE) * share, `${onLines} raised on a line`);
  }
  if (counted.length >= WELL_SUPPORTED) add("well supported", BROAD_SUPPORT, `${WELL_SUPPORTED} pulls or more`);
  if (repos > 1) add("repositories", BROAD_SUPPORT, `raised in ${repos} repositories`);
  if (lift !== undefined) {
    add(
      "distinctive",
      Math.min(1.8, Math.max(0.6, lift ** 0.6)),
      `${lift} times as frequent here as in the other pulls`,
    );
  }
  if (pattern.weight !== undefined && pattern.weight !== 1) {
    add("specific", pattern.weight, pattern.weight > 1 ? "a narrow request" : "a broad request");
  }
  if (pattern.origin === "discovered") {
    // A general check gains pulls as any history grows. A house rule concerns a corner of it, and would sink.
    const growth = Math.sqrt(Math.max(1, scoring.reviewedPulls / 150));
    add("house rule", (0.6 + (pattern.confidence ?? 1)) * growth, "peculiar to this history; more when its asks agree");
  } else if (pattern.origin === "model" && !isGeneral) {
    add("house rule", CONVENTION_WEIGHT, "peculiar to this project or its field");
  }
  return factors.map((factor) => ({ ...factor, value: Number(factor.value.toFixed(3)) }));
}

/** One step up where reviewers hold a change back for it, one down where they call it a nit or give way. */
export function severityOf(start: Severity, counted: Feedback[]): Severity {
  const share = (test: (feedback: Feedback) => boolean) => counted.filter(test).length / counted.length;
  const blocks = counted.length >= 2 && share((item) => item.changesRequested && !item.nit) >= 0.5;
  const yields = share(({ nit, outcome }) => nit || outcome === "disputed") >= 0.5;
  const at = severityRank(start);
  if (blocks && !yields && at > severityRank("high")) return SEVERITIES[at - 1] as Severity;
  return yields && at < severityRank("low") ? (SEVERITIES[at + 1] as Severity) : start;
}
