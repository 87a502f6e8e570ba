import type { SourceFile, SourceLine } from "../change/source/read-source.js";
import { type CodeDetector, coversPath, type SyntaxDetector } from "../skill/detector-schema.js";
import { EXTENSIONS, grammarFor } from "../syntax/grammars.js";
import { detectInCode } from "./detect-in-code.js";
import { detectInSyntax } from "./detect-in-syntax.js";
import { snippetSource } from "./read-specimens.js";

export interface Hit {
  /** The first line of it that the change added. */
  line: number;
  /** All the lines of the code that matched. */
  lines: SourceLine[];
  /** What the detector's fix makes of `lines`. Empty when it deletes them. */
  mended?: string;
}

/** Whether the file is in the detector's paths, and in its language. */
export function readsFile(detector: CodeDetector, path: string): boolean {
  return (
    (detector.kind !== "syntax" || grammarFor(detector.language, path) !== undefined) && coversPath(detector, path)
  );
}

/**
 * Where a detector of any kind that points at code fires in what the change did to one file. `lenient` asks only
 * whether it might, waiving the conditions on code that lies beyond the hunk.
 */
export async function runDetector(detector: CodeDetector, source: SourceFile, lenient = false): Promise<Hit[]> {
  if (!readsFile(detector, source.path)) return [];
  if (detector.kind === "syntax") return detectInSyntax(detector, source, lenient);
  const { inside: _inside, body: _body, unlessBody: _unlessBody, ...core } = detector;
  return detectInCode(lenient ? core : detector, source);
}

/** An example says nothing of where it stands, so it is read at the top of a file and then, indented, in a block. */
export async function runOnExample(detector: SyntaxDetector, code: string): Promise<Hit[]> {
  const run = (text: string) =>
    detectInSyntax(detector, snippetSource(`example.${EXTENSIONS[detector.language][0]}`, text), false);
  const hits = await run(code);
  return hits.length > 0 ? hits : run(code.replace(/^/gm, "  "));
}
