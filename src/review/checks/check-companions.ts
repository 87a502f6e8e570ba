import { plural } from "../../terminal/output.js";
import { matchesAny } from "../match-paths.js";
import type { PassContext, PassResult } from "../pass.js";
import type { Finding } from "../review.js";
import { newFinding } from "./new-finding.js";

/** Under this confidence a missing companion is put as a question. */
const MIN_CONFIDENCE = 80;

export function checkCompanions({ change, files, skills }: PassContext): PassResult {
  const name = "companions";
  const companions = skills.flatMap((skill) => skill.companions.map((companion) => ({ ...companion, skill })));
  if (companions.length === 0) return { skipped: [{ name, detail: "no skill that applies has any" }] };

  const findings = new Map<string, Finding>();
  for (const { when, expect, what, pulls, together, examples, skill } of companions) {
    const causes = files.filter(({ path, added }) => added && matchesAny([when], path));
    const [cause] = causes;
    const key = what ?? expect;
    if (!cause || findings.has(key) || change.files.some(({ path }) => matchesAny([expect], path))) continue;
    // Laplace's rule of succession: five pulls out of five prove less than fifty out of fifty.
    const confidence = pulls === 0 ? MIN_CONFIDENCE : Math.round((100 * (together + 1)) / (pulls + 2));
    const history = pulls === 0 ? "" : ` Of ${plural(pulls, "merged pull")} that changed it, ${together} did.`;
    findings.set(
      key,
      newFinding({
        ruleId: `companion/${expect}`,
        severity: confidence < MIN_CONFIDENCE ? "question" : "low",
        path: cause.path,
        line: null,
        title: `Changes to \`${when}\` usually come with ${what ?? `a change to \`${expect}\``}.`,
        problem: `This change touches \`${when}\` but not \`${expect}\`.${history}`,
        evidence: causes
          .slice(0, 5)
          .map(({ path }) => `Changed: ${path}`)
          .join("\n"),
        impact: "What usually changes together may now disagree.",
        fix: `Add ${what ?? `the change to \`${expect}\``}, or say in the description why none is needed.`,
        confidence,
        precedents: examples,
        source: "companion",
        skill: skill.name,
      }),
    );
  }
  return {
    findings: [...findings.values()],
    ran: [{ name, detail: `${plural(companions.length, "pair")} of paths that change together` }],
  };
}
