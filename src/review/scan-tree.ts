import { fileSource } from "../detect/read-specimens.js";
import { readsFile, runDetector } from "../detect/run-detector.js";
import { InputError } from "../errors.js";
import { isCodeDetector } from "../skill/detector-schema.js";
import type { Rule } from "../skill/skill-schema.js";
import { redactRows } from "../text/sanitise/redact-lines.js";
import { redactSecrets } from "../text/sanitise/redact-secrets.js";
import { readWaivers } from "./waive-findings.js";

export interface Violation {
  ruleId: string;
  path: string;
  line: number;
  endLine: number;
  code: string;
  suggestion?: string;
}

/** Every place in the files where one of the rules' detectors fires, and no comment waives it. */
export async function scanTree(rules: Rule[], root: string, files: string[]): Promise<Violation[]> {
  const all = rules.flatMap(({ id, detectors }) =>
    detectors.filter(isCodeDetector).map((detector) => ({ id, detector })),
  );
  const violations: Violation[] = [];
  for (const path of files) {
    const readers = all.filter(({ detector }) => readsFile(detector, path));
    const source = readers.length > 0 && fileSource(root, path);
    if (!source) continue;
    const { waiverOf } = readWaivers([source]);
    const found = new Map<string, Violation>();
    for (const { id, detector } of readers) {
      const hits = await runDetector(detector, source).catch((error) => {
        throw error instanceof InputError ? new InputError(`Rule ${id}: ${error.message}`) : error;
      });
      for (const { line, lines, mended } of hits) {
        if (waiverOf(id, { path, line })) continue;
        const code = redactRows(lines)
          .map(({ text }) => text)
          .join("\n");
        const suggestion = mended && redactSecrets(mended);
        found.set(`${id} ${line}`, { ruleId: id, path, line, endLine: lines.at(-1)?.line ?? line, code, suggestion });
      }
    }
    for (const violation of [...found.values()].sort((a, b) => a.line - b.line)) violations.push(violation);
  }
  return violations;
}
