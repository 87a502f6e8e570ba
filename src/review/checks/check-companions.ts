import { matchesAny } from "../../paths/match-paths.js";
import { plural } from "../../terminal/output.js";
import type { PassContext, PassResult } from "../pass.js";
import type { Finding } from "../review.js";
import { newFinding } from "./new-finding.js";

/** Under this confidence a missing companion is put as a question. */
const MIN_CONFIDENCE = 85;
/** Fewer added lines than this in a whole folder are a touch-up, which needs no companion. */
const MIN_FOLDER_LINES = 10;

export function checkCompanions({ change, files, skills, found }: PassContext): PassResult {
  const name = "companions";
  const companions = skills.flatMap((skill) => skill.companions.map((companion) => ({ ...companion, skill })));
  if (companions.length === 0) return {};
  const testAskedFor = found.some(({ concern, path }) => concern === "tests" && path === null);

  const findings = new Map<string, Finding>();
  for (const { when, expect, what, pulls, together, examples, skill } of companions) {
    const causes = files.filter(({ path, added }) => added && matchesAny([when], path));
    const [cause] = causes;
    const lines = causes.reduce((sum, { added }) => sum + (added ?? 0), 0);
    const touchUp = pulls > 0 && when.endsWith("/**") && lines < MIN_FOLDER_LINES;
    if (touchUp || (what === "a test" && testAskedFor)) continue;
    if (!cause || findings.has(expect) || change.files.some(({ path }) => matchesAny([expect], path))) continue;
    // Laplace's rule of succession: five pulls out of five prove less than fifty out of fifty.
    const confidence = pulls === 0 ? MIN_CONFIDENCE : Math.round((100 * (together + 1)) / (pulls + 2));
    const history =
      pulls === 0
        ? ""
        : ` Of ${plural(pulls, "merged pull")} that changed the first, ${together} also changed the second.`;
    findings.set(
      expect,
      newFinding({
        ruleId: `companion/${expect}`,
        severity: confidence < MIN_CONFIDENCE ? "question" : "low",
        path: cause.path,
        line: null,
        title: `Changes to \`${when}\` usually come with ${what ?? "a change"} in \`${expect}\`.`,
        problem: `This change touches \`${when}\` but not \`${expect}\`.${history}`,
        evidence: "",
        impact: "What usually changes together may now disagree.",
        fix: `Change \`${expect}\` too, or say in the description why there is no need.`,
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
