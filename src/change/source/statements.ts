import type { Views } from "./mask-source.js";
import type { SourceLine } from "./read-source.js";

/** Bounds that keep the work for each line constant. */
const MAX_STATEMENT_LINES = 40;
const MAX_CONTINUATION_LENGTH = 4000;
const MAX_BLOCK_LINES = 300;

/** A line, joined with the lines over which its brackets stay open: `f(a, b,)` however it was wrapped. */
export interface CodeStatement extends Views {
  /** Where each of its lines starts in the views. */
  parts: { offset: number; line: SourceLine }[];
  first: SourceLine;
  /** The lines around it, and the index of `first` among them. */
  stretch: SourceLine[];
  index: number;
}

export function statementsOf(stretch: SourceLine[]): CodeStatement[] {
  const depths = stretch.map(({ code }) => depthChange(code));
  return stretch.flatMap((first, index) => {
    const lines = [first];
    let depth = depths[index] ?? 0;
    let length = 0;
    while (lines.length < MAX_STATEMENT_LINES && (depth > 0 || lines.at(-1)?.code.endsWith("\\"))) {
      const next = stretch[index + lines.length];
      if (!next) break;
      length += next.text.length;
      if (length > MAX_CONTINUATION_LENGTH) break;
      depth += depths[index + lines.length] ?? 0;
      lines.push(next);
    }
    const edited = lines.some((line) => line.added || (line.afterDeletion && line !== first));
    return edited ? [{ first, stretch, index, ...join(lines) }] : [];
  });
}

function depthChange(code: string): number {
  let depth = 0;
  for (const bracket of code.match(/[()[\]]/g) ?? []) depth += bracket === "(" || bracket === "[" ? 1 : -1;
  return depth;
}

function join(lines: SourceLine[]): Views & Pick<CodeStatement, "parts"> {
  const joined = { code: "", literal: "", comments: lines[0]?.comments ?? "", parts: [] as CodeStatement["parts"] };
  let opened = false;
  for (const [index, line] of lines.entries()) {
    const kept = line.literal.trimEnd().replace(/ ?\\$/, "");
    const start = index === 0 ? 0 : kept.length - kept.trimStart().length;
    const gap = index === 0 || opened || /^(?:[)\]]|$)/.test(kept.slice(start)) ? "" : " ";
    joined.parts.push({ offset: joined.code.length + gap.length, line });
    joined.code += gap + line.code.slice(start, kept.length);
    joined.literal += gap + kept.slice(start);
    if (kept !== "") opened = /[([]$/.test(kept);
  }
  return joined;
}

/** The statement's lines, and the next if it is an `except`, which says little without its body. */
export function statementLines({ stretch, index, parts, code }: CodeStatement): SourceLine[] {
  return stretch.slice(index, index + parts.length + (/^\s*except\b/.test(code) && code.endsWith(":") ? 1 : 0));
}

/** The lines on which the statement's text from `start` to `end` stands. */
export function linesBetween({ parts }: CodeStatement, start: number, end: number): SourceLine[] {
  const covered = parts.filter(
    ({ offset }, index) => offset < Math.max(end, start + 1) && (parts[index + 1]?.offset ?? Infinity) > start,
  );
  return covered.map(({ line }) => line);
}

function indentOf({ code }: SourceLine): number {
  return code.search(/\S/);
}

/** The first line of each block around the statement, innermost first, going by indentation. */
export function enclosingLines({ stretch, index, first }: CodeStatement): string[] {
  const headers: string[] = [];
  let indent = first.text.search(/\S/);
  for (const line of stretch.slice(Math.max(0, index - MAX_BLOCK_LINES), index).reverse()) {
    const own = indentOf(line);
    // A line that closes a wrapped signature belongs to the header above it.
    if (own < 0 || own >= indent || /[)\]]/.test(line.code.charAt(own))) continue;
    headers.push(line.literal.trim());
    indent = own;
  }
  return headers;
}

/** The block that the statement opens. It is not `whole` when the text at hand may stop before the block does. */
export function blockBody({ stretch, index, first, parts }: CodeStatement): { text: string; whole: boolean } {
  const following = stretch.slice(index + parts.length, index + MAX_BLOCK_LINES).filter((line) => indentOf(line) >= 0);
  const end = following.findIndex((line) => indentOf(line) <= indentOf(first));
  const body = end < 0 ? following : following.slice(0, end);
  return {
    text: body.map(({ literal }) => literal.trim()).join("; "),
    whole: end >= 0 || stretch.at(-1)?.added === true,
  };
}
