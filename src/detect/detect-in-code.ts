import { argumentsOf, editedLine, findCalls } from "../change/source/find-calls.js";
import type { SourceFile, SourceLine } from "../change/source/read-source.js";
import {
  blockBody,
  type CodeStatement,
  enclosingLines,
  linesBetween,
  statementLines,
} from "../change/source/statements.js";
import type { CodeDetector } from "../skill/detector-schema.js";
import { hasMatch, matchesOf, mayMatch } from "./compile-pattern.js";
import type { Hit } from "./run-detector.js";

type LineDetector = Extract<CodeDetector, { kind: "added-line" }>;
type CallDetector = Extract<CodeDetector, { kind: "call" }>;

type TextDetector = LineDetector | CallDetector;

interface Match {
  line: SourceLine;
  statement: CodeStatement;
}

const EXCUSING_LINES = 3;
const COMMENT_WORDS = /TODO|FIXME|XXX|HACK|noqa|nolint|pylint|eslint-|ts-ignore|type:.{0,4}ignore/i;

/** Where the detector fires in what the change did to one file, once a line. */
export function detectInCode(detector: TextDetector, source: SourceFile): Hit[] {
  const hits = detector.kind === "call" ? callHits(detector, source) : lineHits(detector, source);
  if (hits.length === 0 || (detector.unlessFile && hasMatch(detector.unlessFile, source.text))) return [];
  const kept = hits.filter(({ statement }) => surroundingsAgree(detector, statement));
  const once = new Map(kept.map(({ line, statement }) => [line.line, statement]));
  return [...once].map(([line, statement]) => ({ line, lines: statementLines(statement) }));
}

function callHits(detector: CallDetector, source: SourceFile): Match[] {
  const calls = findCalls(source);
  const callee = `^(?:${detector.callee})$`;
  const names = new Set([...new Set(calls.map(({ name }) => name))].filter((name) => hasMatch(callee, name)));
  return calls.flatMap((call) => {
    if (!names.has(call.name)) return [];
    const { list, closed, lines } = argumentsOf(call);
    const line = editedLine(lines);
    if (!line || (detector.with && !hasMatch(detector.with, list.join(", ")))) return [];
    if (detector.without && (!closed || hasMatch(detector.without, list.join(", ")))) return [];
    return { line, statement: call.statement };
  });
}

function lineHits(detector: LineDetector, source: SourceFile): Match[] {
  const { pattern } = detector;
  if (!mayMatch(pattern, source.searchable)) return [];
  const aboutComments = COMMENT_WORDS.test(pattern) || source.language?.marker.test(pattern);
  return source.statements.flatMap((statement) => {
    const line =
      addedLineMatching(detector, statement) ??
      (!detector.in && aboutComments ? spelledComment(pattern, statement.first) : undefined);
    return line ? { line, statement } : [];
  });
}

function addedLineMatching(
  { pattern, in: subject = "code" }: LineDetector,
  statement: CodeStatement,
): SourceLine | undefined {
  const { first, code, literal } = statement;
  if (subject === "comments" || subject === "anywhere") {
    const text = subject === "comments" ? first.comments : first.text;
    return first.added && (subject === "anywhere" || text.trim() !== "") && hasMatch(pattern, text) ? first : undefined;
  }
  if (literal === "") return undefined;
  const holdsString = ({ start, end }: Range) => code.slice(start, end) !== literal.slice(start, end);
  const matches =
    subject === "strings" ? matchesOf(pattern, literal).filter(holdsString) : codeMatches(pattern, code, literal);
  const onItsLines = matches.map(({ start, end }) => linesBetween(statement, start, end));
  const line = onItsLines
    .find((lines) => lines[0] === first && lines.some(({ added }) => added))
    ?.find(({ added }) => added);
  if (line || statement.parts.length === 1 || subject === "strings" || !first.added) return line;
  // Joining lines moves the end that a pattern's $ refers to.
  return codeMatches(pattern, first.code.trimEnd(), first.literal.trimEnd()).length > 0 ? first : undefined;
}

interface Range {
  start: number;
  end: number;
}

/** A string counts when the pattern spells out its quotes, reaches into it from code, or is the whole of it. */
function codeMatches(pattern: string, code: string, literal: string): Range[] {
  if (code === literal) return matchesOf(pattern, code);
  const isQuote = (offset: number) => /["'`]/.test(code.charAt(offset));
  const isCode = (offset: number) => code[offset] === literal[offset] && code[offset] !== " ";
  const spellsQuote = /["'`]/.test(pattern);
  const matches = matchesOf(pattern, literal).filter(({ start, end }) => {
    const text = code.slice(start, end);
    if (text.trim() === "") return isQuote(start - 1) && isQuote(end);
    const opening = start + literal.slice(start, end).search(/\S/);
    return (
      isCode(opening) && (spellsQuote || text === literal.slice(start, end) || !/^\^?(?:\.[*+]|\[\^)/.test(pattern))
    );
  });
  return matches.length > 0 || spellsQuote ? matches : matchesOf(pattern, code);
}

/** The match takes in part of a comment, and does not start within a string. */
function spelledComment(pattern: string, line: SourceLine): SourceLine | undefined {
  if (!line.added || line.comments.trim() === "") return undefined;
  const inComment = ({ start, end }: Range) =>
    line.comments.slice(start, end).trim() !== "" && line.code[start] === line.literal[start];
  return matchesOf(pattern, line.text).some(inComment) ? line : undefined;
}

function surroundingsAgree(detector: TextDetector, statement: CodeStatement): boolean {
  const { unless, inside, notInside, body, unlessBody } = detector;
  const { stretch, index, parts } = statement;
  const near = stretch.slice(Math.max(0, index - EXCUSING_LINES), index + parts.length + 1);
  if (unless && hasMatch(unless, near.map(({ text }) => text).join("\n"))) return false;

  const headers = inside || notInside ? enclosingLines(statement) : [];
  if (inside && !headers.some((header) => hasMatch(inside, header))) return false;
  if (notInside && headers.some((header) => hasMatch(notInside, header))) return false;

  if (!body && !unlessBody) return true;
  const block = blockBody(statement);
  return block.whole && (!body || hasMatch(body, block.text)) && !(unlessBody && hasMatch(unlessBody, block.text));
}
