import { sep } from "node:path";
import { tally } from "../../collections.js";
import type { Evidence } from "../../skill/skill-schema.js";
import { shellWord } from "../../terminal/shell-word.js";
import { showPath } from "../../terminal/show-path.js";
import { splitFences } from "../../text/sanitise/split-code.js";
import type { Chart } from "./chart.js";
import { monthsRaised, type PullMonths } from "./date-pulls.js";
import { monthName, monthNumber, monthOfNumber } from "./divide-time.js";
import { presentProse } from "./present-prose.js";

/** Values that the built-in templates do not use. Users' copies of the templates of release 0.1.0 do. */

const MAX_MONTHS = 60;

/** A rule's `commands`. */
export function singleCommands(dir: string, id: string) {
  const skill = shellWord(showPath(dir).replaceAll(sep, "/"));
  return ["accept", "reject"].map((verb) => ({
    verb,
    text: `precedent rules ${verb} --skill ${skill} ${shellWord(id)}`,
  }));
}

/** A rule's `trend.chart`. */
export function monthlyChart(evidence: Evidence[], monthOf: PullMonths): Chart {
  const raised = monthsRaised(evidence, monthOf);
  const counts = new Map(tally(raised.map(monthNumber)));
  const last = Math.max(...counts.keys());
  const length = Math.max(0, Math.min(MAX_MONTHS, last - Math.min(...counts.keys()) + 1));
  const months = Array.from({ length }, (_, index) => last - length + 1 + index);
  const labels = months.map(monthOfNumber).map(monthName);
  const points = months.map((month) => ({ value: counts.get(month) ?? 0 }));
  return {
    type: "bar",
    labels,
    series: [{ name: "Pulls", color: "accent", points }],
    description: `Pulls by month: ${labels.map((label, index) => `${label}: ${points[index]?.value}`).join(", ")}`,
  };
}

/** A comment's `blocks`. */
export function plainBlocks(body: string) {
  return splitFences(body)
    .filter(({ text }) => text.trim() !== "")
    .map(({ code, language, text }) =>
      code ? { code: text, suggestion: language === "suggestion" } : { prose: presentProse(text.trim()) },
    );
}
