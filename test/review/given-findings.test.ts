import { describe, expect, test } from "vitest";
import { givenFindingsPass, parseFindings } from "../../src/review/given-findings.js";
import { rule, skill } from "../support/skill.js";
import { lines, review, skillWith } from "./support.js";

const FILES = { "a.py": lines("x = 1", "leak(x)  # é", "y = 2") };
const given = (fields) => ({
  path: "a.py",
  quote: "leak(x)",
  title: "It leaks",
  problem: "P.",
  severity: "medium",
  ...fields,
});

async function reviewGiven(findings, request) {
  const warnings = [];
  const passes = [givenFindingsPass(parseFindings(JSON.stringify({ findings }), "f"), (text) => warnings.push(text))];
  return { ...(await review(FILES, { passes, ...request })), warnings };
}

describe("a reviewer's findings", () => {
  test.each([
    {},
    { path: "b/a.py" },
    { path: "a.py:2" },
    { path: "a.py:1-3" },
    { path: ".\\a.py" },
    { quote: "+leak(x)\r\n" },
    { quote: "# e\u0301" },
    { severity: "Medium", fix: null },
  ])("find their line as %j", async (fields) => {
    expect(await reviewGiven([given(fields)])).toMatchObject({ findings: [{ path: "a.py", line: 2 }], warnings: [] });
  });

  test("with a quote that is not in the change are reported as questions", async () => {
    expect(await reviewGiven([given({ quote: "invented()", severity: "critical" })])).toMatchObject({
      findings: [],
      questions: [{ title: "It leaks", line: null, evidence: "invented()", blocking: false }],
      warnings: [expect.stringContaining("not in the change")],
    });
  });

  test("merge with a detector's of the same rule and line, and not with each other", async () => {
    const skills = [skillWith({ kind: "added-line", pattern: "leak" })];
    const all = [given({ ruleId: "house-rule" }), given({ title: "One" }), given({ title: "Two" })];
    const { findings } = await reviewGiven(all, { skills });
    expect(findings.map(({ ruleId }) => ruleId).sort()).toEqual(["house-rule", "reviewer/own", "reviewer/own"]);
  });

  test("are silenced with the check that the team rejected", async () => {
    const all = [given({ ruleId: "lens/tests" }), given({ ruleId: "Tests" }), given()];
    const { findings, warnings } = await reviewGiven(all, { rejected: ["lens/tests"] });
    expect(findings).toMatchObject([{ ruleId: "reviewer/own" }]);
    expect(warnings).toEqual(Array(2).fill('"It leaks" is left out: the team has silenced lens/tests.'));
  });

  test.each(["`alpha`", "Alpha"])("get the precedents of the rule that they name as %s", async (ruleId) => {
    const { findings, warnings } = await reviewGiven([given({ ruleId })], { skills: [skill([rule("alpha")])] });
    expect([findings[0].ruleId, findings[0].precedents.length, warnings]).toEqual(["alpha", 3, []]);
  });

  test("are warned of an id that no rule has", async () => {
    const { warnings } = await reviewGiven([given({ ruleId: "alhpa" })], { skills: [skill([rule("alpha")])] });
    expect(warnings).toEqual([expect.stringContaining("no rule that applies has the id alhpa")]);
  });

  test("are told that a line needs a quote", async () => {
    const { warnings } = await reviewGiven([given({ quote: undefined, line: 3 })]);
    expect(warnings).toEqual([expect.stringContaining("no quote, so it is not placed on line 3")]);
  });

  test("find their file by the end of its path", async () => {
    const passes = [givenFindingsPass(parseFindings(JSON.stringify([given()]), "f"), () => {})];
    const { findings } = await review({ "src/a.py": FILES["a.py"], "src/data.py": FILES["a.py"] }, { passes });
    expect(findings).toMatchObject([{ path: "src/a.py", line: 2 }]);
  });

  test("are cut to what blocks, then to what the team insists on", async () => {
    const ended = (id, outcome) => ({ ...rule(id), evidence: rule(id).evidence.map((each) => ({ ...each, outcome })) });
    const skills = [skill([ended("argued", "disputed"), ended("insisted", "accepted")])];
    const all = [
      { ruleId: "argued" },
      {},
      { ruleId: "insisted", severity: "low" },
      { ruleId: "bug", severity: "high" },
    ];
    const { findings, omitted } = await reviewGiven(all.map(given), { skills, maxFindings: 2 });
    expect([findings, omitted].map((list) => list.map(({ ruleId }) => ruleId))).toEqual([
      ["bug", "insisted"],
      ["reviewer/own", "argued"],
    ]);
  });

  test.each([
    ["", /not JSON/],
    ["null", /expected \{ "findings"/],
    [JSON.stringify([given(), given({ severity: "dire" })]), /finding 2: severity/],
  ])("in the file %j are refused", (text, message) => expect(() => parseFindings(text, "f")).toThrow(message));
});
