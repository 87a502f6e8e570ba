import { oncePer } from "../../once.js";
import { resolveAlias } from "./python-aliases.js";
import type { SourceFile, SourceLine } from "./read-source.js";
import { type CodeStatement, linesBetween } from "./statements.js";

const MAX_CALL_LENGTH = 4000;
/** Only minified code has more. */
const MAX_CALLS_A_LINE = 200;
const NAME = /(\b(?:def|class|function|fn|func) )?(\.?[A-Za-z_][\w.]*(?:::[\w.]+)*!?)( ?\()?/g;

export interface Call {
  /** Dotted, with import aliases resolved. A method of an expression's result starts with a dot. */
  name: string;
  statement: CodeStatement;
  start: number;
  /** The offset after the opening bracket. */
  open: number;
}

export interface CallArguments {
  /** Each argument as written, strings included. */
  list: string[];
  /** False when the text at hand ends before the call does. */
  closed: boolean;
  lines: SourceLine[];
}

/** The calls that start on the first line of one of the source's statements. */
export const findCalls = oncePer((source: SourceFile): Call[] =>
  source.statements.flatMap((statement) =>
    [...statement.first.code.matchAll(NAME)]
      .filter(([, definition, , bracket]) => bracket && !definition)
      .slice(0, MAX_CALLS_A_LINE)
      .map(({ 0: all, 2: name = "", index }) => ({
        name: resolveAlias(name, source.aliases),
        statement,
        start: index,
        open: index + all.length,
      })),
  ),
);

export function argumentsOf({ statement, start, open }: Call): CallArguments {
  const { code, literal } = statement;
  const limit = Math.min(code.length, open + MAX_CALL_LENGTH);
  const list: string[] = [];
  let [from, end, depth] = [open, open, 0];
  for (; end < limit; end++) {
    const character = code.charAt(end);
    if ("([{".includes(character)) depth++;
    else if (")]}".includes(character) && --depth < 0) break;
    else if (character === "," && depth === 0) {
      list.push(literal.slice(from, end).trim());
      from = end + 1;
    }
  }
  list.push(literal.slice(from, end).trim());
  return { list: list.filter(Boolean), closed: depth < 0, lines: linesBetween(statement, start, end + 1) };
}

/** Where to report a call: its first added line or, if the change only took arguments away, its start. */
export function editedLine(lines: SourceLine[]): SourceLine | undefined {
  return lines.find(({ added }) => added) ?? (lines.slice(1).some((line) => line.afterDeletion) ? lines[0] : undefined);
}
