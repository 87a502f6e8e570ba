import { InputError } from "../../errors.js";
import { type ConflictSides, splitConflict } from "../../files/split-conflict.js";
import { withLineEndsOf } from "../../text/lines.js";
import { looseFingerprint } from "../fingerprint.js";
import { fingerprint } from "./export-plan.js";

/**
 * Our part of a file stands between two marker lines. The first holds two fingerprints: by one we know whether
 * our text has changed, and by the looser one a hand edit from a formatter's work.
 */
export interface MarkedPart {
  before: string;
  after: string;
  indent: string;
  edited: boolean;
  /** Where it is not edited: its lines with the markers, and the fingerprint of what we wrote there. */
  standing?: { text: string; fingerprint?: string };
}

export const FRONT_MATTER = /^\ufeff?---\r?\n.*?\n---\r?\n/s;

const MARKER =
  /^\ufeff?( *)(?:<!--|#) precedent:(begin|end)(?: ([0-9a-f]{12})(?: ([0-9a-f]{12}))?)?[^\r\n]*(?:\r?\n|$)/gm;

export function findMarkedPart(text: string, path: string): MarkedPart | undefined {
  const sides = text.includes("precedent:begin") && splitConflict(text);
  if (sides) return partInConflict(sides, path);
  const [begin, end, extra] = text.matchAll(MARKER);
  if (!begin) return undefined;
  if (begin[2] !== "begin" || end?.[2] !== "end" || extra) {
    throw new InputError(
      `${path} must have one precedent:begin line and, after it, one precedent:end line. Mend or delete that part.`,
    );
  }
  const [start, stop] = [begin.index + Number(begin[0].startsWith("\ufeff")), end.index + end[0].length];
  const [content, strict, loose] = [text.slice(begin.index + begin[0].length, end.index), begin[3], begin[4]];
  const edited = strict !== undefined && strict !== fingerprint(content) && loose !== looseFingerprint(content);
  return {
    before: text.slice(0, start),
    after: text.slice(stop),
    indent: begin[1] ?? "",
    edited,
    standing: edited ? undefined : { text: text.slice(start, stop), fingerprint: strict },
  };
}

/** Two branches that each exported conflict in our part, which is ours to write again. */
function partInConflict({ ours, theirs }: ConflictSides, path: string): MarkedPart {
  const [one, other] = [ours, theirs].map((side) => (splitConflict(side) ? undefined : findMarkedPart(side, path)));
  const outside = ({ before, after }: MarkedPart) => before.replace(FRONT_MATTER, "") + after;
  if (one && other && outside(one) === outside(other)) return { ...one, edited: false, standing: undefined };
  throw new InputError(`${path} has a merge conflict outside the exported part. Resolve that, then export again.`);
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
  { before, after, indent, standing }: MarkedPart,
  content: string,
  syntax: "markdown" | "yaml" = "markdown",
): string {
  if (standing?.fingerprint === fingerprint(content)) return before + standing.text + after;
  const comment = (text: string) => (syntax === "yaml" ? `# ${text}` : `<!-- ${text} -->`);
  const lines = [
    comment(
      `precedent:begin ${fingerprint(content)} ${looseFingerprint(content)} Generated: change it with \`precedent rules\`, then export again.`,
    ),
    ...(syntax === "yaml" ? content.trimEnd() : `\n${content.trim()}\n`).split("\n"),
    comment("precedent:end"),
  ];
  return before + withLineEndsOf(file, lines.map((line) => `${line && indent}${line}\n`).join("")) + after;
}
