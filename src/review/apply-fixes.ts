import { isUtf8 } from "node:buffer";
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Change } from "../change/change.js";
import { joinSeries } from "../change/diff/join-series.js";
import { groupBy } from "../collections.js";
import { writeAtomically } from "../files/write-atomically.js";
import { grammarFor, parse, syntaxErrors, syntaxLanguageOf } from "../syntax/grammars.js";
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

    const shown = (changed.get(path)?.hunks ?? []).flatMap(({ lines }) =>
      lines.filter(({ kind }) => kind !== "deleted"),
    );
    const reviewed = new Map(shown.map(({ line, text }) => [line, text]));
    const { text, outcomes } = mendText(path, bytes.toString(), fixes, reviewed);
    writeAtomically(file, text);
    return outcomes;
  });
}

const MARK = /^\ufeff/;

function mendText(path: string, original: string, fixes: LineFix[], reviewed: Map<number, string>) {
  const mark = MARK.exec(original)?.[0] ?? "";
  const before = original.slice(mark.length).split(/(?<=\n)/);
  const usualEnding = /\r?\n/.exec(original)?.[0] ?? "\n";
  const errors = countErrors(path, before);
  // A replaced line keeps its slot, so that later fixes' line numbers still hold.
  let lines = before;

  const apply = ({ line, endLine, suggestion }: LineFix): string | undefined => {
    const old = before.slice(line - 1, endLine);
    const isReviewed = (text: string, at: number) =>
      text.replace(/\r?\n$/, "") === reviewed.get(line + at)?.replace(MARK, "");
    if (old.length <= endLine - line || !old.every(isReviewed)) return "the file no longer holds the reviewed lines";
    if (old.some((text, at) => text !== lines[line - 1 + at])) return "another fix changed these lines; review again";
    const ending = /\r?\n$/.exec(old.at(-1) ?? "")?.[0] ?? "";
    const text = suggestion && suggestion.replace(MARK, "").replace(/\r?\n/g, ending || usualEnding) + ending;
    const mended = lines.toSpliced(line - 1, old.length, ...old.map((_old, at) => (at === 0 ? text : "")));
    if (countErrors(path, mended) > errors) return "the result would not parse";
    lines = mended;
    return undefined;
  };
  const outcomes = fixes.map((fix): FixOutcome => ({ ...fix, refused: apply(fix) }));
  return { text: mark + lines.join(""), outcomes };
}

/** A grammar does not know every macro or dialect, so a sound file can have some already. */
function countErrors(path: string, lines: string[]): number {
  const language = syntaxLanguageOf(path);
  const grammar = language && grammarFor(language, path);
  return grammar ? syntaxErrors(parse(grammar, lines.join(""))).length : 0;
}
