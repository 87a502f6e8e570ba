import { isUtf8 } from "node:buffer";
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Change } from "../change/change.js";
import { newSide } from "../change/diff/diff-lines.js";
import { joinSeries } from "../change/diff/join-series.js";
import { groupBy } from "../collections.js";
import { writeAtomically } from "../files/write-atomically.js";
import { grammarFor, parseCode, syntaxErrors, syntaxLanguageOf } from "../syntax/grammars.js";
import type { Finding } from "./review.js";

/** Lines of a file, and what replaces them. */
export interface LineFix {
  path: string;
  line: number;
  endLine: number;
  suggestion: string;
}

export interface FixOutcome extends LineFix {
  /** Why it was not applied. */
  refused?: string;
}

/** The finding's own fix, and those of its further places. */
export function fixesOf(finding: Finding): LineFix[] {
  return [finding, ...(finding.alsoAt ?? [])].flatMap(({ path, line, endLine, suggestion }) =>
    path === null || line === null || suggestion === undefined
      ? []
      : { path, line, endLine: endLine ?? line, suggestion },
  );
}

/** Writes the findings' fixes into the files under `root`. Of two that share a line, the earlier finding's is applied. */
export function applyFixes(findings: Finding[], { files }: Change, root: string): FixOutcome[] {
  const changed = new Map(joinSeries(files).map((file) => [file.path, file]));
  return [...groupBy(findings.flatMap(fixesOf), ({ path }) => path)].flatMap(([path, fixes]) => {
    const refuseAll = (refused: string) => fixes.map((fix) => ({ ...fix, refused }));
    const file = join(realpathSync(root), path);
    if (path.split(/[\\/]/).some((part) => /^(?:\.\.|\.git|)$/i.test(part))) return refuseAll("it is outside the tree");
    if (!existsSync(file) || !statSync(file).isFile()) return refuseAll("the working tree has no such file");
    if (realpathSync(file) !== file) return refuseAll("it is behind a symbolic link");
    const bytes = readFileSync(file);
    if (!isUtf8(bytes)) return refuseAll("the file is not UTF-8");

    const shown = newSide(changed.get(path) ?? { hunks: [] });
    const reviewed = new Map(shown.map(({ line, text }) => [line, text]));
    const { text, outcomes } = mendText(path, bytes.toString(), fixes, reviewed);
    writeAtomically(file, text);
    return outcomes;
  });
}

const BYTE_ORDER_MARK = /^\ufeff/;
/** When the fixes together break a file, this many are tried one by one, at a parse each. */
const MAX_FIXES_TRIED = 50;

function mendText(path: string, original: string, fixes: LineFix[], reviewed: Map<number, string>) {
  const mark = BYTE_ORDER_MARK.exec(original)?.[0] ?? "";
  const before = original.slice(mark.length).split(/(?<=\n)/);
  const taken = new Set<number>();
  const outcomes = fixes.map((fix): FixOutcome => {
    const numbers = Array.from({ length: fix.endLine - fix.line + 1 }, (_, at) => fix.line + at);
    const isReviewed = (line: number) =>
      reviewed.has(line) &&
      before[line - 1]?.replace(/\r?\n$/, "") === reviewed.get(line)?.replace(BYTE_ORDER_MARK, "");
    if (!numbers.every(isReviewed)) return { ...fix, refused: "the file no longer holds the reviewed lines" };
    if (numbers.some((line) => taken.has(line)))
      return { ...fix, refused: "another fix changed these lines; review again" };
    for (const line of numbers) taken.add(line);
    return { ...fix };
  });

  const errors = countErrors(path, before.join(""));
  const parses = (some: LineFix[]) => countErrors(path, replaceLines(before, some)) <= errors;
  const fitting = () => outcomes.filter(({ refused }) => !refused);
  if (!parses(fitting())) {
    const sound: LineFix[] = [];
    for (const [index, fix] of fitting().entries()) {
      if (index >= MAX_FIXES_TRIED) fix.refused = "some fix would break the file; review again";
      else if (parses([...sound, fix])) sound.push(fix);
      else fix.refused = "the result would not parse";
    }
  }
  return { text: mark + replaceLines(before, fitting()), outcomes };
}

/** `lines` have their endings, and the new lines take those of the ones that they replace. */
function replaceLines(lines: string[], fixes: LineFix[]): string {
  const endingOf = (line = "") => /\r?\n$/.exec(line)?.[0] ?? "";
  const mended = [...lines];
  for (const { line, endLine, suggestion } of fixes) {
    const ending = endingOf(lines[endLine - 1]);
    const text = suggestion.replace(BYTE_ORDER_MARK, "").replace(/\r?\n/g, ending || endingOf(lines[0]) || "\n");
    mended.fill("", line - 1, endLine);
    if (text !== "") mended[line - 1] = text + ending;
  }
  return mended.join("");
}

/** A grammar does not know every macro or dialect, so a sound file can have some already. */
function countErrors(path: string, text: string): number {
  const language = syntaxLanguageOf(path);
  const grammar = language && grammarFor(language, path);
  return grammar ? syntaxErrors(parseCode(grammar, text)).length : 0;
}
