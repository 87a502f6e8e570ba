import type { Evidence } from "../../skill/skill-schema.js";
import { END_OF_TIME } from "../../time.js";
import { type Chart, percent } from "./chart.js";
import { monthsRaised, type PullMonths } from "./date-pulls.js";
import { divideTime, middleMonth, monthName, THIN_PERIOD, type TimePeriod } from "./divide-time.js";

/** A change of this many standard errors comes about by chance one time in twenty. */
const BEYOND_CHANCE = 1.96;
/** With fewer pulls, the normal approximation behind that does not hold. */
const MIN_RAISED = 5;

export type Timeline = NonNullable<ReturnType<typeof timelineOf>>;
export type Trend = ReturnType<typeof measureTrend>;

/** Undefined when the reviewed pulls span less than two months. */
export function timelineOf(monthOf: PullMonths) {
  const months = [...monthOf.values()];
  const middle = middleMonth(months);
  if (!middle) return undefined;
  const earlier = months.filter((month) => month < middle).length;
  const halves: TimePeriod[] = [
    { from: "", label: `Before ${monthName(middle)}`, pulls: earlier },
    { from: middle, label: `Since ${monthName(middle)}`, pulls: months.length - earlier },
  ];
  return { monthOf, halves, ...divideTime(months) };
}

/** The share of the reviewed pulls on which the evidence was raised, in each period and in each half of the history. */
export function measureTrend(evidence: Evidence[], { monthOf, periods, halves }: Timeline) {
  const months = monthsRaised(evidence, monthOf);
  const [rows, [earlier, later]] = [sharesIn(periods, months), sharesIn(halves, months) as [Share, Share]];
  const change = later.share - earlier.share;
  const overall = months.length / monthOf.size;
  const error = Math.sqrt(overall * (1 - overall) * (1 / earlier.pulls + 1 / later.pulls));
  const isClear = months.length >= MIN_RAISED && Math.abs(change) > BEYOND_CHANCE * error;
  const direction = isClear ? (change > 0 ? "rising" : "falling") : undefined;
  const recurs = months.length > 1;
  const thin = rows.some((row) => row.thin && row.raised > 0) && THIN_PERIOD;
  return { rows, earlier, later, change, direction, recurs, thin, share: chartOf(rows), miniature: miniatureOf(rows) };
}

type Share = ReturnType<typeof sharesIn>[number];

function sharesIn(periods: TimePeriod[], months: string[]) {
  return periods.map(({ from, label, pulls }, index) => {
    const until = periods[index + 1]?.from ?? END_OF_TIME;
    const raised = months.filter((month) => month >= from && month < until).length;
    const share = raised / (pulls || 1);
    return { label, pulls, raised, share, percent: pulls > 0 ? percent(share) : "–", thin: pulls < THIN_PERIOD };
  });
}

function chartOf(rows: Share[]): Chart {
  const points = rows.map(({ pulls, raised, share, thin }) => ({
    value: pulls > 0 ? Number(share.toFixed(4)) : null,
    note: `${raised} of ${pulls}`,
    faint: thin || undefined,
  }));
  return {
    type: "bar",
    shares: true,
    labels: rows.map(({ label }) => label),
    series: [{ name: "Reviewed pulls", color: "accent", points }],
    description: `Share of reviewed pulls: ${rows.map((row) => `${row.label}: ${row.percent}`).join(", ")}`,
  };
}

/** For the rule's row. It is one unit high, with a stub for a quiet period. */
function miniatureOf(rows: Share[]) {
  const peak = Math.max(...rows.map(({ share }) => share)) || 1;
  const width = Math.max(8, rows.length);
  const bars = rows.map(
    ({ share }, index) => `M${width - rows.length + index + 0.5} 1v-${Math.max(0.05, share / peak).toFixed(2)}`,
  );
  return { width, path: bars.join("") };
}
