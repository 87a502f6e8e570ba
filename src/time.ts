export const DAY_MS = 86_400_000;
export const YEAR_MS = 365 * DAY_MS;

/** Stored times are ISO 8601 and are compared as text, in which this comes after them all. */
export const END_OF_TIME = "9";
