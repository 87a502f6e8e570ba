import { describe, expect, test } from "vitest";
import { FORMATS, renderReview } from "../../src/review/report/render-review.js";
import { rule, skill } from "../support/skill.js";
import { lines, linesHit, review } from "./support.js";

const LEAK = { kind: "added-line", pattern: "leak\\(" };

describe("precedent-ignore", () => {
  test.each([
    ["a.py", ["leak(1)  # precedent-ignore: house-rule"], []],
    ["a.py", ["# Precedent-Ignore:other, `house-rule` since it is safe", "leak(1)", "leak(2)"], [3]],
    ["a.py", ["# precedent-ignore: house-rule.", "leak(1)"], []],
    ["a.c", ["leak(1); /* precedent-ignore: house-rule*/"], []],
    ["a.xyz", ["-- precedent-ignore: house-rule", "leak(1)"], []],
    ["a.py", ['leak("# precedent-ignore: house-rule")'], [1]],
    ["a.py", ["leak(1)  # precedent-ignore: house-rule-2"], [1]],
    ["a.py", ["leak(1)  # precedent-ignore: other house-rule"], [1]],
    ["a.py", ["leak(1)", "# precedent-ignore: house-rule"], [1]],
  ])("in %s %j leaves the lines %j", async (path, texts, left) => {
    expect(await linesHit(LEAK, path, lines(...texts))).toEqual(left);
  });

  test.each([
    ["syntax", { kind: "syntax", language: "python", rule: { pattern: "leak($$$)" } }],
    ["call", { kind: "call", callee: "leak" }],
  ])("covers a %s finding from the last line of its statement", async (_kind, detector) => {
    const code = lines("leak(", "    1,", ")  # precedent-ignore: house-rule", "", "leak(", "    2,", ")");
    expect(await linesHit(detector, "a.py", code)).toEqual([5]);
  });

  test("hands a finding on to its next place", async () => {
    const skills = [skill([rule("mined", [1, 2], { detectors: [LEAK] })])];
    const { findings } = await review(
      { "a.py": lines("leak(1)  # precedent-ignore: mined", "", "leak(2)") },
      { skills },
    );
    expect(findings).toMatchObject([{ line: 3, evidence: "leak(2)" }]);
  });

  test("that hides a blocking finding shows in every format, whatever else is waived or cut", async () => {
    const [{ ruleId }] = (await review({ "a.py": "torch.load(p, weights_only=False)\n" })).findings;
    const result = await review(
      {
        "a.py": `torch.load(p, weights_only=False)  # precedent-ignore: ${ruleId}, waiver\n`,
        "b.py": "torch.load(p)\n",
      },
      { maxFindings: 1 },
    );
    expect(result).toMatchObject({
      findings: [{ path: "b.py" }],
      waivers: [{ added: true, hid: [{ blocking: true }] }, {}],
    });
    for (const format of FORMATS) expect(await renderReview(result, format)).toContain("hides a blocking finding");
    expect(await renderReview(result, "text")).toContain("a.py:1 waives `waiver`, and hides nothing");
  });
});
