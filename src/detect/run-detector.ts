import type { SourceFile, SourceLine } from "../change/source/read-source.js";
import { inScope } from "../paths/match-paths.js";
import type { CodeDetector } from "../skill/detector-schema.js";
import { detectInCode } from "./detect-in-code.js";
import { detectInSyntax } from "./detect-in-syntax.js";

export interface Hit {
  /** The first line of it that the change added. */
  line: number;
  /** All the lines of the code that matched. */
  lines: SourceLine[];
  /** What the detector's fix makes of `lines`. Empty when it deletes them. */
  mended?: string;
}

/**
 * Where a detector of any kind that points at code fires in what the change did to one file. `lenient` asks only
 * whether it might, waiving the conditions on code that lies beyond the hunk.
 */
export async function runDetector(detector: CodeDetector, source: SourceFile, lenient = false): Promise<Hit[]> {
  if (!inScope(detector.paths, source.path)) return [];
  if (detector.kind === "syntax") return detectInSyntax(detector, source, lenient);
  const { inside: _inside, body: _body, unlessBody: _unlessBody, ...core } = detector;
  return detectInCode(lenient ? core : detector, source);
}
