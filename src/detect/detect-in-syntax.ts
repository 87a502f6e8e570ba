import { framesOf } from "../change/source/frame-hunk.js";
import { withoutCutEnds } from "../change/source/mask-source.js";
import type { SourceFile, SourceLine } from "../change/source/read-source.js";
import type { SyntaxDetector } from "../skill/detector-schema.js";
import { applyReplacements, type SyntaxMatch } from "../syntax/find-matches.js";
import { grammarFor } from "../syntax/grammars.js";
import { searchSyntax } from "../syntax/search-syntax.js";
import { mayMatch } from "./compile-pattern.js";
import type { Hit } from "./run-detector.js";

/** Where the detector fires on what the change added to one file. Matches that share a line are one hit. */
export async function detectInSyntax(detector: SyntaxDetector, source: SourceFile, lenient: boolean): Promise<Hit[]> {
  const grammar = grammarFor(detector.language, source.path);
  if (!grammar) return [];
  const hits: Hit[] = [];
  for (const lines of source.stretches) {
    const rows = lines.flatMap(({ added }, row) => (added ? row : []));
    const written = lines.map(({ text }) => text).join("\n");
    if (rows.length === 0 || !mayHold(detector.rule, written)) continue;
    const text = source.whole ? written : withoutCutEnds(written, source.language, lines[0]?.line !== 1);
    const code = lines.map((line) => line.code);
    const frames = source.whole ? [] : framesOf(grammar, code);
    const matches = await searchSyntax(grammar, { query: detector, text, frames, rows });
    const seen = matches.filter(({ end }) => end <= text.length || lenient || fitsAnyEnding(detector));
    for (const group of groupByLines(seen)) hits.push(hitOf(group, lines, written));
  }
  return hits;
}

/** False only where the rule cannot match, which spares loading a grammar for most changes. */
function mayHold(rule: unknown, text: string): boolean {
  const { pattern, regex, all, any, has, inside } = (rule ?? {}) as Record<string, unknown>;
  const words = typeof pattern === "string" ? (pattern.match(/[$\w]+/g) ?? []) : [];
  return (
    words.every((word) => word.includes("$") || text.includes(word)) &&
    (typeof regex !== "string" || mayMatch(regex, text)) &&
    (!Array.isArray(all) || all.every((part) => mayHold(part, text))) &&
    (!Array.isArray(any) || any.some((part) => mayHold(part, text))) &&
    [has, inside].every((part) => part === undefined || mayHold(part, text))
  );
}

/** When a hunk ends inside a match, only a pattern that ends in `$$$` is sure to fit the rest. */
function fitsAnyEnding({ rule: { pattern, inside: _inside, ...others } }: SyntaxDetector): boolean {
  return typeof pattern === "string" && /\$\$\$\w*[\s)};]{0,20}$/.test(pattern) && Object.keys(others).length === 0;
}

function groupByLines(matches: SyntaxMatch[]): SyntaxMatch[][] {
  const groups: SyntaxMatch[][] = [];
  let reach = -1;
  for (const match of matches) {
    if (match.firstRow > reach) groups.push([]);
    groups.at(-1)?.push(match);
    reach = Math.max(reach, match.lastRow);
  }
  return groups;
}

function hitOf(group: SyntaxMatch[], stretch: SourceLine[], text: string): Hit {
  const last = group.reduce((most, { lastRow }) => Math.max(most, lastRow), 0);
  const lines = stretch.slice(group[0]?.firstRow, last + 1);
  const line = lines.find(({ added }) => added)?.line ?? 0;
  if (!group.some(({ replacement }) => replacement !== undefined)) return { line, lines };

  const start = group[0]?.start ?? 0;
  const from = start === 0 ? 0 : text.lastIndexOf("\n", start - 1) + 1;
  const local = group.map((match) => ({ ...match, start: match.start - from, end: match.end - from }));
  const mended = applyReplacements(lines.map((each) => each.text).join("\n"), local);
  return { line, lines, mended: mended.trim() === "" ? "" : mended };
}
