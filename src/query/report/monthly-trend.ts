import { countPulls } from "../../skill/count-evidence.js";
import type { Evidence } from "../../skill/skill-schema.js";

/** Five years of bars are still wide enough to see on a phone. */
const MAX_MONTHS = 60;

const MONTH = /^\d{4}-(?:0[1-9]|1[0-2])/;
const NAME = new Intl.DateTimeFormat("en-US", { month: "short", year: "numeric", timeZone: "UTC" });

/** As YYYY-MM: two months, or one, or none where no time is known. */
export function firstAndLastMonth(times: (string | undefined)[]): string[] {
  const known = times.flatMap((time) => MONTH.exec(time ?? "") ?? []).sort();
  return [...new Set([...known.slice(0, 1), ...known.slice(-1)])];
}

/** Every month from the first of the times to the last, as YYYY-MM, so that quiet months show as gaps. */
export function monthsSpanned(times: (string | undefined)[]): string[] {
  const [first, last = first] = firstAndLastMonth(times);
  const months: string[] = [];
  for (let month = last; month && first && month >= first && months.length < MAX_MONTHS; month = monthBefore(month)) {
    months.unshift(month);
  }
  return months;
}

function monthBefore(month: string): string {
  return new Date(Date.parse(month) - 1).toISOString().slice(0, 7);
}

export function monthName(month: string): string {
  return NAME.format(Date.parse(month));
}

/** On how many pulls the rule was raised in each month. */
export function pullsByMonth(evidence: Evidence[], months: string[]): number[] {
  return months.map((month) => countPulls(evidence.filter(({ createdAt }) => createdAt?.startsWith(month))));
}
