import { sum, tally } from "../../collections.js";

/** A span of time, from its first month to before the next period's. Months are written YYYY-MM. */
export interface TimePeriod {
  from: string;
  label: string;
  /** How many reviewed pulls it holds. */
  pulls: number;
}

/** A dozen bars are still wide enough to label on a phone. */
const MAX_PERIODS = 12;
const MIN_PERIODS = 3;
/** Of fewer pulls than this, a share is mostly chance. */
export const THIN_PERIOD = 10;

const NAME = new Intl.DateTimeFormat("en-US", { month: "short", year: "numeric", timeZone: "UTC" });

export function monthIn(time = ""): string | undefined {
  return /^\d{4}-(?:0[1-9]|1[0-2])/.exec(time)?.[0];
}

export function monthName(month: string): string {
  return NAME.format(Date.parse(month));
}

/** Months since the year 0. */
export const monthNumber = (month: string) => Number(month.slice(0, 4)) * 12 + Number(month.slice(5, 7)) - 1;
export const monthOfNumber = (number: number) =>
  `${String(Math.floor(number / 12)).padStart(4, "0")}-${String((number % 12) + 1).padStart(2, "0")}`;

const part = (letter: string, length: number) => (month: string) =>
  `${letter}${Math.floor((monthNumber(month) % 12) / length) + 1} ${month.slice(0, 4)}`;

const UNITS = [
  { unit: "month", length: 1, name: monthName },
  { unit: "quarter", length: 3, name: part("Q", 3) },
  { unit: "half-year", length: 6, name: part("H", 6) },
  { unit: "year", length: 12, name: (month: string) => month.slice(0, 4) },
];

/**
 * `months` has an entry for each pull, and the periods hold them all. The unit is the shortest that leaves few periods
 * thin, and a sparse start is gathered into the first period.
 */
export function divideTime(months: string[]): { unit: string; periods: TimePeriod[] } {
  const divisions = UNITS.map(({ unit, length, name }) => ({ unit, periods: periodsOf(months, length, name) }));
  const fitting = divisions.filter(({ unit, periods }) => unit === "year" || periods.length <= MAX_PERIODS);
  const isFull = ({ periods }: { periods: TimePeriod[] }) =>
    periods.filter(({ pulls }) => pulls < THIN_PERIOD).length <= periods.length / 4;
  const enough = fitting.filter(({ periods }) => periods.length >= MIN_PERIODS);
  return enough.find(isFull) ?? enough.at(-1) ?? fitting[0] ?? { unit: "month", periods: [] };
}

function periodsOf(months: string[], length: number, name: (month: string) => string): TimePeriod[] {
  const counts = new Map(tally(months.map((month) => Math.floor(monthNumber(month) / length))));
  if (counts.size === 0) return [];
  const [first, last] = [Math.min(...counts.keys()), Math.max(...counts.keys())];
  const upTo = (index: number) => sum([...counts].flatMap(([at, pulls]) => (at <= index ? pulls : [])));
  // Years are the longest unit, so they must fit. Any other unit may come out too long, and is then passed over.
  let start = Math.max(first, last + 1 - (length === 12 ? MAX_PERIODS : MAX_PERIODS + 1));
  while (upTo(start) < THIN_PERIOD && last - start >= MIN_PERIODS) start++;
  return Array.from({ length: last - start + 1 }, (_, offset) => {
    const from = monthOfNumber((start + offset) * length);
    if (offset > 0) return { from, label: name(from), pulls: counts.get(start + offset) ?? 0 };
    return { from: "", label: start > first ? `to ${name(from)}` : name(from), pulls: upTo(start) };
  });
}

/** The month that parts the pulls most evenly into those before it and the rest. Undefined if they share one month. */
export function middleMonth(months: string[]): string | undefined {
  const sorted = months.toSorted();
  const imbalance = (month: string) => Math.abs(sorted.indexOf(month) - sorted.length / 2);
  return [...new Set(sorted)].slice(1).sort((a, b) => imbalance(a) - imbalance(b))[0];
}
