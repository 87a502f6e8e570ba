import { matchesAny } from "../../paths/match-paths.js";
import { PROTECTED_PATH } from "../../skill/curation/silence.js";
import { plural } from "../../terminal/output.js";
import type { PassContext, PassResult } from "../pass.js";
import { newFinding } from "./new-finding.js";

export function checkProtectedPaths({ change }: PassContext, globs: string[]): PassResult {
  if (globs.length === 0) return {};
  const findings = change.files.flatMap(({ path, oldPath, status, hunks }) => {
    const paths = status === "renamed" ? [path, oldPath] : [path];
    const glob = globs.find((candidate) => paths.some((each) => matchesAny([candidate], each)));
    if (glob === undefined) return [];
    return newFinding({
      ruleId: PROTECTED_PATH,
      severity: "medium",
      path,
      line: hunks[0]?.lines.find(({ kind }) => kind === "added")?.line ?? null,
      title: "A protected path is changed.",
      problem: `The config protects \`${glob}\`.`,
      evidence: `${status}: ${paths.toReversed().join(" -> ")}`,
      impact: "The project wants every change here to be deliberate, and seen by the file's owners.",
      fix: "Ask an owner to review it, or leave the file out of this change.",
      confidence: 100,
      precedents: [],
      source: "protected-path",
    });
  });
  return { findings, ran: [{ name: "protected paths", detail: plural(globs.length, "glob") }] };
}
