import type { DiffLine } from "../change/change.js";
import { readSource, type SourceFile } from "../change/source/read-source.js";
import { detectInCode } from "../detect/detect-in-code.js";
import { inScope } from "../paths/match-paths.js";
import { type CodeDetector, isCodeDetector } from "../skill/detector-schema.js";
import type { Feedback, Pattern } from "./types.js";

/** A hunk ends at the commented line, and can start hundreds of lines above it. */
const HUNK_TAIL = 12;

/** The share of other threads' hunks on which a detector may fire, and the few that a small history forgives. */
const MAX_SHARE_ELSEWHERE = 0.02;
const FORGIVEN = 2;

/** Enough to measure that share. */
const MAX_HUNKS_ELSEWHERE = 1000;

/** The patterns, each with only the detectors that the history's hunks bear out. With no hunks, nothing is dropped. */
export function vetDetectors(patterns: Pattern[], feedback: Feedback[]): Pattern[] {
  const withHunks = feedback.filter(hasHunk);
  if (withHunks.length === 0) return patterns;
  const step = Math.ceil(withHunks.length / MAX_HUNKS_ELSEWHERE);
  const sample = withHunks.filter((_item, index) => index % step === 0);
  const sources = new Map<Feedback, SourceFile>();
  const sourceOf = (item: Feedback) => {
    const source = sources.get(item) ?? hunkSource(item);
    sources.set(item, source);
    return source;
  };

  return patterns.map((pattern) => {
    if (!pattern.detectors.some(isCodeDetector)) return pattern;
    const evidence = new Set(pattern.asks.map((ask) => ask.feedback));
    const threads = new Set([...evidence].map(({ comment }) => comment.threadId));
    const own = [...evidence].filter(hasHunk);
    const others = sample.filter(({ comment }) => !threads.has(comment.threadId));
    return {
      ...pattern,
      detectors: pattern.detectors.filter(
        (each) => !isCodeDetector(each) || each.kind === "syntax" || isBorneOut(each, own, others, sourceOf),
      ),
    };
  });
}

function hasHunk({ comment }: Feedback): boolean {
  return Boolean(comment.hunk && comment.path);
}

function isBorneOut(
  detector: Exclude<CodeDetector, { kind: "syntax" }>,
  own: Feedback[],
  others: Feedback[],
  sourceOf: (item: Feedback) => SourceFile,
): boolean {
  // The blocks around and under the commented line are mostly outside its hunk.
  const { inside: _inside, body: _body, unlessBody: _unlessBody, ...core } = detector;
  if (
    !own.some((item) => inScope(core.paths, item.comment.path ?? "") && detectInCode(core, sourceOf(item)).length > 0)
  )
    return false;
  const exposed = others.map(sourceOf).filter(({ path }) => inScope(detector.paths, path));
  const fired = exposed.filter((source) => detectInCode(detector, source).length > 0);
  return fired.length <= Math.max(FORGIVEN, MAX_SHARE_ELSEWHERE * exposed.length);
}

function hunkSource({ comment }: Feedback): SourceFile {
  const path = comment.path ?? "";
  const marked = (comment.hunk ?? "")
    .trimEnd()
    .split(/\r?\n/)
    .filter((text) => !/^(?:@@|-|\\)/.test(text));
  // Numbered from 2, because a stretch that starts at line 1 is taken to start outside any comment.
  const lines = marked.slice(-HUNK_TAIL).map(
    (text, index): DiffLine => ({
      kind: text.startsWith("+") ? "added" : "context",
      text: text.slice(1),
      line: index + 2,
    }),
  );
  const hunk = { oldStart: 2, oldLines: 0, newStart: 2, newLines: lines.length, lines };
  return readSource({ path, oldPath: path, status: "modified", added: lines.length, deleted: 0, hunks: [hunk] });
}
