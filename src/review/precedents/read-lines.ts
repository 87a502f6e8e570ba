import { lastLines } from "../../text/lines.js";

/** A place in a change, or a past thread's, as lines. */
export interface ReadPlace {
  path: string;
  lines: CodeLine[];
}

export interface CodeLine {
  /** Without a diff's mark. */
  text: string;
  /** Added by the diff. Every line of plain source is. */
  added: boolean;
}

/** Past this a line is data or minified, and says nothing more of what kind of code it is. */
const MAX_LINE_LENGTH = 240;

export const BODY_LENGTH = 600;

/** One entry for each line of source text or of a diff. */
export function codeLines(code: string): CodeLine[] {
  const lines = code.split(/\r?\n/);
  const isDiff = lines.every((line) => /^([ +\\-]|@@|$)/.test(line)) && lines.some((line) => /^[+@-]/.test(line));
  return lines.map((line) => (isDiff ? diffLine(line) : { text: line.slice(0, MAX_LINE_LENGTH), added: true }));
}

/** The last lines of a stored hunk, which ends at the commented one. */
export function hunkEnd(hunk: string | null, lines: number): CodeLine[] {
  return hunk ? lastLines(hunk, lines).map(diffLine) : [];
}

/** Of a hunk's header, the name of the enclosing function is left. */
function diffLine(line: string): CodeLine {
  return { text: line.slice(0, MAX_LINE_LENGTH).replace(/^(@@[^@]*@@|[ +-])/, ""), added: line.startsWith("+") };
}

/** The start of a comment, which makes its point, without its blocks of code. */
export function proseOf(body: string): string {
  return body
    .slice(0, BODY_LENGTH)
    .split("```")
    .filter((_part, index) => index % 2 === 0)
    .join(" ");
}
