/** Without their endings. A final line break starts no further line. */
export function splitLines(text: string): string[] {
  return text.replace(/\r?\n$/, "").split(/\r?\n/);
}

/** Such as those of a thread's hunk, which ends at the commented line. */
export function lastLines(text: string, count: number): string[] {
  return text.trimEnd().split(/\r?\n/).slice(-count);
}

/** How far all of the lines are indented. Blank ones have no say. */
export function commonIndent(lines: string[]): number {
  return Math.min(...lines.map((line) => line.search(/\S/)).filter((indent) => indent >= 0));
}

export function lineEndOf(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}

/** `text` with Windows' line ends, if `original` has them. */
export function withLineEndsOf(original: string, text: string): string {
  return original.includes("\r\n") ? text.replace(/\r?\n/g, "\r\n") : text;
}

/** What to append to `original` so that it gains these lines, with its own line ends. */
export function linesToAppend(original: string, lines: string[]): string {
  const lineEnd = lineEndOf(original);
  const isLastLineOpen = original !== "" && !original.endsWith("\n");
  return (isLastLineOpen && lines.length > 0 ? lineEnd : "") + lines.map((line) => line + lineEnd).join("");
}
