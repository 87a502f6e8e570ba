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
  return hunk ? hunk.trimEnd().split(/\r?\n/).slice(-lines).map(diffLine) : [];
}

/** Of a hunk's header, the name of the enclosing function is left. */
function diffLine(line: string): CodeLine {
  return { text: line.slice(0, MAX_LINE_LENGTH).replace(/^(@@[^@]*@@|[ +-])/, ""), added: line.startsWith("+") };
}

/** A word's first letters stand in for its stem: a stemmer gained nothing here, and takes long to load. */
const STEM_LENGTH = 5;

/** The words of prose or code, with identifiers split at underscores and capitals. */
export function stemsOf(text: string): string[] {
  const words = text.match(/[A-Z]?[a-z][a-z\d]*|[A-Z][A-Z\d]+(?![a-z])|\p{Script=Han}{1,2}/gu) ?? [];
  return words.filter((word) => word.length > 1).map((word) => word.slice(0, STEM_LENGTH).toLowerCase());
}

export function wordsOf(text: string): string[] {
  return text.match(/\w+/g) ?? [];
}

/** The start of a comment, which makes its point, without its blocks of code. */
export function proseOf(body: string): string {
  return body
    .slice(0, BODY_LENGTH)
    .split("```")
    .filter((_part, index) => index % 2 === 0)
    .join(" ");
}

/** Names that could not be plain English: those with an underscore or an inner capital. */
export function compoundNames(text: string): string[] {
  return wordsOf(text).filter((word) => /[A-Za-z\d]_[A-Za-z\d]|[a-z][A-Z]/.test(word));
}

export function extensionOf(path: string): string {
  return path.slice(Math.max(path.lastIndexOf("."), path.lastIndexOf("/")) + 1).toLowerCase();
}

export function roleOf(path: string): "test" | "prose" | "source" {
  if (/(^|[^a-z])(test|spec)s?([^a-z]|$)|(Test|Spec|Suite)s?\./.test(path)) return "test";
  return /\.(mdx?|rst|adoc)$/i.test(path) ? "prose" : "source";
}
