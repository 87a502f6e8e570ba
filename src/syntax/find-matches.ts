import type { NapiConfig, SgNode } from "@ast-grep/napi";
import { sum } from "../collections.js";
import { oncePer } from "../once.js";
import { compileQuery, type SyntaxQuery } from "./compile-query.js";
import { fillTemplate } from "./fill-template.js";
import { type Grammar, parseCode, syntaxErrors } from "./grammars.js";

/** What a piece of a file needs around it to parse. `before` is whole lines. */
export interface Frame {
  before: string;
  after: string;
}

export interface SyntaxSearch {
  query: SyntaxQuery;
  text: string;
  /** The one in which the text parses best is used, and the first of equals. */
  frames: Frame[];
  /** The lines of the text, from 0, of which a match must touch one. */
  rows: number[];
}

/** Offsets into the text. A match that runs on into the frame ends past it. */
interface Span {
  start: number;
  end: number;
}

export interface SyntaxMatch extends Span {
  firstRow: number;
  lastRow: number;
  /** Absent when there is no fix, or the code would not parse after it. */
  replacement?: string;
}

/** In a node longer than this, such as a function, a new line does not make the node new. Its first line does. */
const SMALL_NODE_ROWS = 12;
/** When the fixes together break the code, this many are tried one by one, at a parse each. */
const MAX_FIXES_TRIED = 20;
/** Characters of the texts whose trees are kept for the next detector. */
const MAX_KEPT = 2_000_000;

const configs = new Map<string, NapiConfig>();
const trees = new Map<string, SgNode>();
let kept = 0;

/** It may run for very long, so call it through `searchSyntax` with a rule that others wrote. */
export function findMatches(grammar: Grammar, { query, text, frames, rows }: SyntaxSearch): SyntaxMatch[] {
  const key = grammar + JSON.stringify(query);
  const config = configs.get(key) ?? compileQuery(grammar, query);
  configs.set(key, config);
  const { before, after } = bestFrame(grammar, text, frames);
  const framed = before + text + after;
  const rowsBefore = before.split("\n").length - 1;
  const wanted = new Set(rows);
  const matches = treeOf(grammar, framed)
    .findAll(config)
    .flatMap((node): SyntaxMatch | [] => {
      const range = node.range();
      // A preprocessor line owns the line break after it.
      const start = range.start.index - before.length;
      const end = start + framed.slice(range.start.index, replacedEnd(node, query)).trimEnd().length;
      const firstRow = range.start.line - rowsBefore;
      const lastRow = range.end.line - rowsBefore - (range.end.column === 0 && end > start ? 1 : 0);
      const reach = lastRow - firstRow < SMALL_NODE_ROWS ? lastRow - firstRow : 0;
      const touched = Array.from({ length: reach + 1 }, (_, row) => firstRow + row).some((row) => wanted.has(row));
      if (start < 0 || start >= text.length || !touched) return [];
      const fixable = query.fix !== undefined && end <= text.length;
      const replacement = fixable ? fillTemplate(query.fix ?? "", node, framed) : undefined;
      return { start, end, firstRow, lastRow, ...(replacement !== text.slice(start, end) && { replacement }) };
    });
  if (!matches.some(({ replacement }) => replacement !== undefined)) return matches;

  const errors = syntaxErrors(treeOf(grammar, framed)).length;
  const parses = (fixed: SyntaxMatch[]) =>
    syntaxErrors(parseCode(grammar, before + applyReplacements(text, fixed) + after)).length <= errors;
  if (parses(matches)) return matches;
  return matches.map((match, index) =>
    index < MAX_FIXES_TRIED && parses([match]) ? match : { ...match, replacement: undefined },
  );
}

/** A pattern that is written without its semicolon leaves the semicolon in place. */
function replacedEnd(match: SgNode, { rule: { pattern } }: SyntaxQuery): number {
  const keepsSemicolon = typeof pattern === "string" && !/;\s*$|^\s*\$\w+\s*$/.test(pattern);
  const last = match.children().at(-1);
  return (keepsSemicolon && last?.kind() === ";" ? last.range().start : match.range().end).index;
}

/** The matches stand in order of their start. Of two that overlap, the first is replaced. */
export function applyReplacements(text: string, matches: (Span & { replacement?: string })[]): string {
  let [result, done] = ["", 0];
  for (const { start, end, replacement } of matches) {
    if (replacement === undefined || start < done) continue;
    result += text.slice(done, start) + replacement;
    done = end;
  }
  return result + text.slice(done);
}

export function bestFrame(grammar: Grammar, text: string, frames: Frame[]): Frame {
  let best = { frame: frames[0] ?? { before: "", after: "" }, unread: Infinity };
  for (const frame of frames.length > 1 ? frames : []) {
    const unread = unreadIn(treeOf(grammar, frame.before + text + frame.after));
    if (unread < best.unread) best = { frame, unread };
    if (unread === 0) break;
  }
  return best.frame;
}

/** How much of a tree the parser could not read. Every detector asks it of the same trees. */
const unreadIn = oncePer((tree: SgNode) => sum(syntaxErrors(tree).map((node) => 1 + node.text().length)));

function treeOf(grammar: Grammar, text: string): SgNode {
  const key = `${grammar} ${text}`;
  const known = trees.get(key);
  if (known) return known;
  if (kept > MAX_KEPT) {
    trees.clear();
    kept = 0;
  }
  const tree = parseCode(grammar, text);
  trees.set(key, tree);
  kept += text.length;
  return tree;
}
