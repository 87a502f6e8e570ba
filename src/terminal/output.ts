import { createColors } from "picocolors";

const { NO_COLOR, TERM } = process.env;
export const colors = createColors(Boolean(process.stdout.isTTY) && !NO_COLOR && TERM !== "dumb");

/** Stored text without the characters that could move the cursor, recolour the terminal or reorder a line. */
export function printable(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, "");
}

/** Stored text that cannot start a line of its own. */
export function oneLine(text: string): string {
  return printable(text).replace(/\s+/g, " ");
}

/** A result, on stdout. Pass stored text through `printable` first. */
export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

/** JSON that is safe on a terminal too: `JSON.stringify` leaves C1 controls and direction overrides raw. */
export function jsonText(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).replace(
    /[\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function printJson(value: unknown): void {
  print(jsonText(value, 2));
}

/** Progress or advice, on stderr. */
export function note(text: string): void {
  process.stderr.write(`${process.stderr.isTTY ? "\r\x1b[K" : ""}${printable(text)}\n`);
}

export function warn(text: string): void {
  note(`warning: ${text}`);
}

/** Not by `toLocaleString`, which takes 20 ms to start. */
export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${count === 1 ? noun : nouns}`;
}
