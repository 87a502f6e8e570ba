import { createColors } from "picocolors";

const { NO_COLOR, TERM } = process.env;
export const colors = createColors(Boolean(process.stdout.isTTY) && !NO_COLOR && TERM !== "dumb");

/** Stored text without the characters that could move the cursor, recolour the terminal or reorder a line. */
export function printable(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, "");
}

/** A result, on stdout. Pass stored text through `printable` first. */
export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

/** Progress or advice, on stderr. */
export function note(text: string): void {
  process.stderr.write(`${process.stderr.isTTY ? "\r\x1b[K" : ""}${printable(text)}\n`);
}

export function warn(text: string): void {
  note(`warning: ${text}`);
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count.toLocaleString("en-US")} ${count === 1 ? noun : nouns}`;
}
