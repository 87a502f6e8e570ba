import { groupBy } from "../collections.js";
import { colors, plural, printable } from "../terminal/output.js";
import { tableLayout } from "../terminal/table-layout.js";
import {
  type Anticipation,
  BASELINES,
  type Backtest,
  type Coverage,
  type DetectorReplay,
  type Estimate,
  type LearningCurve,
  type Recalls,
  type ReviewArm,
  type ReviewTrial,
} from "./backtest-schema.js";

const RULES_SHOWN = 10;
const BAR_WIDTH = 20;

const METHODS = {
  skill: "the skill",
  frequent: "most frequent rules",
  catalogue: "catalogue, no mining",
  chance: "chance",
};

const percent = (share: number) => `${(100 * share).toFixed(1)}%`;
const signed = (value: number) => `${value > 0 ? "+" : ""}${value.toFixed(1)}`;
const share = ({ value, low, high }: Estimate) =>
  `${percent(value)} [${(100 * low).toFixed(1)}, ${(100 * high).toFixed(1)}]`;
const points = ({ value, low, high }: Estimate) =>
  `${signed(100 * value)} points [${signed(100 * low)}, ${signed(100 * high)}]`;

export function renderBacktest(result: Backtest): string {
  const { category, repos, split, pulls, rules, notes, coverage, anticipation, learningCurve, review } = result;
  const sections = [
    [
      colors.bold(printable(`Backtest of ${category} on ${repos.join(", ")}`)),
      `${plural(rules.length, "rule")} from ${plural(pulls.earlier, "reviewed pull")} merged before ${split.replace("T00:00:00Z", "")}, ` +
        `tested on ${plural(pulls.later, "later one")}.`,
      ...(coverage ? ["Brackets hold 95% intervals from a bootstrap over pulls."] : []),
    ],
    notes.map((note) => colors.yellow(printable(note))),
    coverage ? coverageLines(coverage) : [],
    anticipation ? anticipationLines(anticipation) : [],
    result.detectors ? detectorLines(result.detectors) : [],
    learningCurve ? curveLines(learningCurve) : [],
    review ? reviewLines(review) : [],
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}

function table(columns: string[], rows: (string | number)[][]): string[] {
  const { header, row } = tableLayout(columns, rows);
  return ["", header, ...rows.map(row)];
}

function coverageLines({ feedback, covered, share: estimate, judge, rules }: Coverage): string[] {
  const recurred = rules.filter(({ laterPulls }) => laterPulls > 0).sort((a, b) => b.laterPulls - a.laterPulls);
  const rows = recurred
    .slice(0, RULES_SHOWN)
    .map(({ earlierPulls, laterPulls, title }) => [earlierPulls, laterPulls, title]);
  return [
    colors.bold("Coverage"),
    `An earlier rule describes ${covered} of ${plural(feedback, "later feedback comment")}: ${share(estimate)}.`,
    colors.dim(judge),
    `${recurred.length} of ${plural(rules.length, "rule")} recurred${recurred.length > RULES_SHOWN ? "; --json lists them all" : ""}.`,
    ...(rows.length > 0 ? table(["pulls before", "after", "rule"], rows) : []),
  ];
}

function anticipationLines({ pulls, raised, at }: Anticipation): string[] {
  const rows = at.flatMap(({ k, recall, differences }) => [
    [`top ${k}`, METHODS.skill, share(recall.skill), "", ""],
    ...BASELINES.map((name) => [
      "",
      METHODS[name],
      percent(recall[name].value),
      points(differences[name]),
      differences[name].verdict,
    ]),
  ]);
  return [
    colors.bold("Anticipation"),
    `Reviewers raised a rule ${plural(raised, "time")} on ${plural(pulls, "later pull")}. How often was it among the top rules for that pull?`,
    ...table(["", "ranked by", "recall", "the skill's lead", "verdict"], rows),
  ];
}

function detectorLines({ feedback, hunks, fired, saved, share: estimate, rules }: DetectorReplay): string[] {
  const firing = rules.filter((rule) => rule.fired > 0).sort((a, b) => b.saved - a.saved);
  const rows = firing.slice(0, RULES_SHOWN).map((rule) => [rule.fired, rule.saved, rule.title]);
  return [
    colors.bold("Detectors"),
    `A check with no model would have saved ${saved} of ${plural(feedback, "later feedback comment")}: ${share(estimate)}.`,
    `The detectors of ${plural(rules.length, "rule")} fire on the commented lines of ${fired} of ${plural(hunks, "hunk")}. A comment is saved when the matcher finds that it asks for that rule${fired > saved ? `, so up to ${fired - saved} more may have been` : ""}.`,
    ...(rows.length > 0 ? table(["fired", "saved", "rule"], rows) : []),
  ];
}

function curveLines({ points: curve, advice }: LearningCurve): string[] {
  const rows = curve.map(({ pulls, rules, coverage, anticipated }) => [
    pulls,
    rules,
    percent(anticipated.value),
    share(coverage),
    "█".repeat(Math.round(BAR_WIDTH * coverage.value)),
  ]);
  return [colors.bold("Learning curve"), advice, ...table(["pulls", "rules", "in the top 5", "coverage", ""], rows)];
}

function reviewLines({
  model,
  pulls,
  skipped,
  comments,
  withSkill,
  withoutSkill,
  differences,
  recallRatio,
  maxFindings,
  throughBrief,
  kinds,
}: ReviewTrial): string[] {
  const row = (name: string, { recall, matched, findingsPerPull, cost }: ReviewArm) => [
    name,
    matched,
    share(recall),
    findingsPerPull.value.toFixed(1),
    cost.cached > 0 ? `${cost.calls} (${cost.cached} more cached)` : String(cost.calls),
    (cost.inputTokens + cost.outputTokens).toLocaleString("en-US"),
  ];
  const kindRow = (name: string, { comments, recall, difference }: Recalls) =>
    comments === 0
      ? [name, 0, "", "", "", ""]
      : [name, comments, share(recall.withSkill), share(recall.withoutSkill), points(difference), difference.verdict];
  const final = pulls.filter(({ commit }) => commit === null).length;
  const reasons = [...groupBy(skipped, ({ reason }) => reason)].map(([reason, { length }]) => `${length} (${reason})`);
  return [
    colors.bold("Review"),
    `${printable(model)} reviewed ${plural(pulls.length, "pull")}, on which people left ${plural(comments, "comment")}.`,
    `Each side ${throughBrief ? "answered one call a pull" : "made a standard review"}, and both kept the same number of findings, at most ${maxFindings}.`,
    ...(final > 0
      ? [`For ${plural(final, "pull")} it saw the final patch, which may have mended what people raised.`]
      : []),
    ...(reasons.length > 0 ? [`Pulls skipped: ${reasons.join(", ")}.`] : []),
    ...table(
      ["", "matched", "recall", "findings a pull", "calls", "tokens"],
      [row("with the skill", withSkill), row("without", withoutSkill)],
    ),
    "",
    `Recall with the skill: ${points(differences.recall)}${recallRatio === null ? "" : `, ${recallRatio} times`}: ${differences.recall.verdict}.`,
    ...(kinds
      ? table(
          ["comments that", "count", "with the skill", "without", "difference", "verdict"],
          [kindRow("invoke a convention", kinds.conventions), kindRow("ask something else", kinds.others)],
        )
      : []),
    ...(kinds?.noRequest ? [`Left out, as asking for nothing: ${plural(kinds.noRequest, "comment")}.`] : []),
  ];
}
