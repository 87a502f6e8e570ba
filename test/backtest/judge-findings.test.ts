import { describe, expect, it } from "vitest";
import { judgeFindings } from "../../src/backtest/trial/judge-findings.js";
import { comment } from "../support/history.js";
import { scriptedModel } from "../support/model/scripted-model.js";

const finding = (title, fields = {}) => ({
  path: "a.py",
  line: 3,
  title,
  problem: "It breaks.",
  fix: "Mend it.",
  ...fields,
});
const comments = [comment("lock"), comment("tests"), comment("naming")];
const mined = {
  ruleId: "hold-the-lock",
  skill: "widgets",
  source: "detector",
  precedents: ["https://example.invalid/1"],
};
const aided = [
  finding("lock", mined),
  finding("lock again", { problem: "It races. Reviewers asked for this before." }),
  finding("tests"),
  finding("x https://example.invalid/2"),
];
const unaided = [finding("tests"), finding("speed")];

const byWord = ({ data }) => ({
  matches: data.comments.map(({ id, text }) => ({
    comment: id,
    findings: data.findings.filter((each) => each.text.startsWith(text)).map((each) => each.id),
    reason: "The same word.",
  })),
});

describe("the judge", () => {
  it("counts a comment once for each review that matched it", async () => {
    expect(await judgeFindings(scriptedModel(byWord), comments, [aided, unaided])).toEqual([
      comments.slice(0, 2),
      [comments[1]],
    ]);
  });

  it("is asked the very same question whichever review made which finding", async () => {
    const [first, second] = [scriptedModel(byWord), scriptedModel(byWord)];
    await judgeFindings(first, comments, [aided, unaided]);
    await judgeFindings(second, comments, [[], [...unaided, ...aided].reverse()]);
    expect(second.calls).toEqual(first.calls);
    expect(first.calls[0].data.findings).toHaveLength(5);
    expect(JSON.stringify(first.calls[0].data)).not.toMatch(/hold-the-lock|widgets|detector|https|Reviewers/);
  });

  it("reads a question from a past thread by its quote", async () => {
    const question = finding("Does this apply?", { source: "precedent", quote: { text: "naming" } });
    expect(await judgeFindings(scriptedModel(byWord), comments, [[question], []])).toEqual([[comments[2]], []]);
  });

  it("is not asked when there is no finding", async () => {
    const model = scriptedModel(byWord);
    expect(await judgeFindings(model, comments, [[], []])).toEqual([[], []]);
    expect(model.calls).toEqual([]);
  });

  it.each([
    ["leaves a comment out", (matches) => matches.slice(1)],
    ["counts a comment twice", (matches) => [matches[0], ...matches]],
    ["invents a finding", (matches) => matches.map((match) => ({ ...match, findings: ["finding-99"] }))],
  ])("is not believed when it %s", async (_name, spoil) => {
    const model = scriptedModel((call) => ({ matches: spoil(byWord(call).matches) }));
    await expect(judgeFindings(model, comments, [aided, unaided])).rejects.toThrow(/no usable answer/);
  });
});
