import { InputError } from "../errors.js";

/** The one spelling of time in the store and in rules.json: UTC to the second, so that text order is time order. */
export function timestamp(time: Date | number): string {
  return `${new Date(time).toISOString().slice(0, 19)}Z`;
}

const YEAR_FIRST = /^(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?)?$/;
const WITH_TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|UTC|[+-]\d\d:?\d\d)?$/i;
const WITH_MONTH_NAME = /^(?:(\d\d?)[ -]([a-z]{3,9})|([a-z]{3,9})\.? (\d\d?)),?[ -](\d{4})$/i;
const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/** A date as people type it, in UTC unless it names a zone. A year, month or day stands for its `edge`. */
export function parseDate(text: string, edge: "start" | "end" = "start"): string {
  const time = parseInstant(text.trim()) ?? parsePeriod(text.trim())?.[edge];
  if (time === undefined || Number.isNaN(time)) {
    throw new InputError(`"${text}" is not a date that can be read in only one way. Write it as YYYY-MM-DD.`);
  }
  return timestamp(time);
}

function parseInstant(text: string): number | undefined {
  const [, day, time, zone = "Z"] = WITH_TIME.exec(text) ?? [];
  return day && parsePeriod(day) ? Date.parse(`${day}T${time}${zone.toUpperCase().replace("UTC", "Z")}`) : undefined;
}

function parsePeriod(text: string): { start: number; end: number } | undefined {
  const yearFirst = text
    .replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3")
    .replace(WITH_MONTH_NAME, (_all, day, month, monthFirst, dayLast, year) => {
      return `${year}-${MONTHS.indexOf((month ?? monthFirst).slice(0, 3).toLowerCase()) + 1}-${day ?? dayLast}`;
    });
  const [, year, month, day] = YEAR_FIRST.exec(yearFirst) ?? [];
  if (!year) return undefined;
  const [y, m, d] = [Number(year), Number(month ?? 1) - 1, Number(day ?? 1)];
  const start = new Date(Date.UTC(y, m, d));
  if (start.getUTCMonth() !== m || start.getUTCDate() !== d) return undefined;
  const next = day ? Date.UTC(y, m, d + 1) : month ? Date.UTC(y, m + 1) : Date.UTC(y + 1, 0);
  return { start: start.getTime(), end: next - 1000 };
}
