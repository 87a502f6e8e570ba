import type { ChangeDetector } from "../../skill/detector-schema.js";
import type { Change } from "../change.js";
import { inScope, matchesAny } from "../match-paths.js";
import type { Source } from "../source/read-source.js";
import { found } from "./compile-pattern.js";

/** The code that calls for what the change lacks. Undefined when it lacks nothing, or there is no telling. */
export function detectInChange(
  detector: ChangeDetector,
  change: Change,
  sources: Source[],
): { path: string; line?: number; evidence: string } | undefined {
  const { title, added, minLines = 1 } = detector;
  if (title && !found(`(?i)${title}`, change.title ?? "")) return undefined;
  if (!lacks(detector, change)) return undefined;

  const lines = sources
    .filter(({ path }) => inScope(detector.paths, path))
    .flatMap(({ path, statements }) => statements.map(({ first }) => ({ path, ...first })))
    .filter((line) => line.added && line.literal.trim() !== "");
  const cause = added ? lines.find(({ literal }) => found(added, literal)) : lines[0];
  if (!cause || lines.length < minLines) return undefined;
  if (added) return { path: cause.path, line: cause.line, evidence: cause.text.trim() };
  return { path: cause.path, evidence: title ? `Title: ${change.title}` : `Changed: ${cause.path}` };
}

function lacks(detector: ChangeDetector, { files, description, comments = [] }: Change): boolean {
  if (detector.kind === "missing-change") return !files.some(({ path }) => matchesAny(detector.expect, path));
  if (description === undefined) return false;
  // Results are often posted as a comment, after a reviewer has asked for them.
  const texts = [description, ...comments.map(({ body }) => body)];
  return !texts.some((text) => found(`(?i)${detector.expect}`, withoutTemplate(text)));
}

/** A template's hints, headings and unticked boxes ask for evidence; they are none. */
function withoutTemplate(text: string): string {
  return text.replace(/<!--[\s\S]*?(?:-->|$)/g, "").replace(/^ {0,8}(?:[-*] \[ \]|#{1,6} ).*/gm, "");
}
