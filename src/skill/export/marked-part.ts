import { InputError } from "../../errors.js";
import { fingerprint, withLineEndsOf } from "./export-plan.js";

/** Our part of a file stands between two marker lines. The first holds a fingerprint, by which a hand edit shows. */
export interface MarkedPart {
  before: string;
  after: string;
  indent: string;
  edited: boolean;
}

const MARKER = /^\ufeff?( *)(?:<!--|#) precedent:(begin|end)(?: ([0-9a-f]{12}))?[^\r\n]*(?:\r?\n|$)/gm;

export function findMarkedPart(text: string, path: string): MarkedPart | undefined {
  const [begin, end, extra] = text.matchAll(MARKER);
  if (!begin) return undefined;
  if (begin[2] !== "begin" || end?.[2] !== "end" || extra) {
    throw new InputError(
      `${path} must have one precedent:begin line and, after it, one precedent:end line. Mend or delete that part.`,
    );
  }
  return {
    before: text.slice(0, begin.index + Number(begin[0].startsWith("\ufeff"))),
    after: text.slice(end.index + end[0].length),
    indent: begin[1] ?? "",
    edited: begin[3] !== undefined && begin[3] !== fingerprint(text.slice(begin.index + begin[0].length, end.index)),
  };
}

/** A place for a new part at the start of a line, or at the end of the text, set off by a blank line. */
export function newPartAt(text: string, offset: number): MarkedPart {
  const [before, after] = [text.slice(0, offset), text.slice(offset)];
  return {
    before: before + withLineEndsOf(text, blankLineAfter(before)),
    after: after && withLineEndsOf(text, "\n") + after,
    indent: "",
    edited: false,
  };
}

function blankLineAfter(text: string): string {
  if (text === "" || text.endsWith("\n\n") || text.endsWith("\n\r\n")) return "";
  return text.endsWith("\n") ? "\n" : "\n\n";
}

export function fillMarkedPart(
  file: string,
  { before, after, indent }: MarkedPart,
  content: string,
  syntax: "markdown" | "yaml" = "markdown",
): string {
  const comment = (text: string) => (syntax === "yaml" ? `# ${text}` : `<!-- ${text} -->`);
  const lines = [
    comment(
      `precedent:begin ${fingerprint(content)} Generated: change it with \`precedent rules\`, then export again.`,
    ),
    ...(syntax === "yaml" ? content.trimEnd() : `\n${content.trim()}\n`).split("\n"),
    comment("precedent:end"),
  ];
  return before + withLineEndsOf(file, lines.map((line) => `${line && indent}${line}\n`).join("")) + after;
}
