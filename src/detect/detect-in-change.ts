import type { Change } from "../change/change.js";
import type { SourceFile } from "../change/source/read-source.js";
import { matchesAny } from "../paths/match-paths.js";
import { type ChangeDetector, coversPath } from "../skill/detector-schema.js";
import { hasMatch } from "./compile-pattern.js";

type Lacking = Exclude<ChangeDetector, { kind: "added-file" }>;

export interface Cause {
  path: string | null;
  line: number | null;
  evidence: string;
}

const HEADER_LINES = 15;

/** Where a detector about whole files, or about what the change lacks, fires. */
export function detectInChange(detector: ChangeDetector, change: Change, sources: SourceFile[]): Cause[] {
  if (detector.kind === "added-file") {
    const { lacks } = detector;
    return change.files.flatMap(({ path, status, hunks, skipped }) => {
      if (status !== "added" || skipped === "ignored" || !coversPath(detector, path)) return [];
      const header = (hunks[0]?.lines ?? []).slice(0, HEADER_LINES).map(({ text }) => text);
      if (lacks && (skipped || header.length === 0 || hasMatch(lacks, header.join("\n")))) return [];
      return { path, line: header.length > 0 ? 1 : null, evidence: "" };
    });
  }
  if (detector.title && !(change.title && hasMatch(`(?i)${detector.title}`, change.title))) return [];
  return isLacking(detector, change) ? causeOf(detector, change, sources) : [];
}

function isLacking(detector: Lacking, { files, description, comments = [] }: Change): boolean {
  if (detector.kind === "missing-change") return !files.some(({ path }) => matchesAny(detector.expect, path));
  if (description === undefined) return false;
  // Results are often posted as a comment, after a reviewer has asked for them.
  const texts = [description, ...comments.map(({ body }) => body)];
  return !texts.some((text) => hasMatch(`(?i)${detector.expect}`, withoutTemplate(text)));
}

/** A template's hints, headings and unticked boxes ask for evidence; they are none. */
function withoutTemplate(text: string): string {
  return text.replace(/<!--[\s\S]*?(?:-->|$)/g, "").replace(/^ {0,8}(?:[-*] \[ \]|#{1,6} ).*/gm, "");
}

/** The code that calls for what is lacking, if the change has any. */
function causeOf(detector: Lacking, change: Change, sources: SourceFile[]): Cause[] {
  const { title, added, minLines = 1 } = detector;
  const files = sources
    .filter(({ path }) => coversPath(detector, path))
    .map(({ path, statements }) => ({
      path,
      code: statements.filter(({ first }) => first.added && first.literal.trim()),
    }));
  const total = files.reduce((sum, { code }) => sum + code.length, 0);
  if (total < minLines) return [];
  if (added) {
    const places = files.flatMap(({ path, code }) =>
      code
        .filter(({ literal }) => hasMatch(added, literal))
        .map(({ first, literal }) => ({ path, line: first.line, evidence: literal.trim() })),
    );
    return places.slice(0, 1);
  }
  const [largest] = files.sort((a, b) => b.code.length - a.code.length);
  const evidence = title
    ? `Title: ${change.title}`
    : `Lines of code added: ${total}, of which ${largest?.code.length} in ${largest?.path}`;
  return [{ path: null, line: null, evidence }];
}
