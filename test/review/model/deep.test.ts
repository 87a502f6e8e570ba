import { expect, test } from "vitest";
import { changeOf, found, idsOf, reviewWith } from "./support.js";

const deep = { mode: "deep", setup: { model: "cheap", verifierModel: "strong" } };
const asked = (calls) => calls("lenses").map(({ data }) => idsOf(data.subjects).join());
const isSecond = ({ instructions }) => instructions.includes("Another verifier");
const once = (fields) => (call) => (call.data.known ? [] : [found({ subject: "logic", ...fields })]);

test("one cheap finder a dimension, then two strong verifiers for a blocking finding", async () => {
  const { review, calls } = await reviewWith({ findings: once({}) }, deep);
  expect(new Set(asked(calls)).size).toBe(8);
  expect(new Set(calls("lenses").map(({ model }) => model))).toEqual(new Set(["cheap"]));
  expect(calls("verify").map((call) => [call.model, isSecond(call)])).toEqual([
    ["strong", false],
    ["strong", true],
  ]);
  expect(asked(calls).slice(8)).toEqual(["logic"]);
  expect(review).toMatchObject({ complete: true, findings: [{ ruleId: "lens/logic", verdict: "CONFIRMED" }] });
});

test("a mild finding has one verifier, and a second if the first makes it blocking", async () => {
  const findings = once({ severity: "medium" });
  expect((await reviewWith({ findings }, deep)).calls("verify")).toHaveLength(1);
  expect((await reviewWith({ findings, rule: () => ({ severity: "high" }) }, deep)).calls("verify")).toHaveLength(2);
});

test("verifiers that disagree make a question, and two that refute make a line in the appendix", async () => {
  const drop = { verdict: "drop", reason: "No caller passes an empty cart." };
  const split = await reviewWith({ findings: once({}), rule: (_, call) => (isSecond(call) ? drop : {}) }, deep);
  expect(split.review).toMatchObject({ findings: [], questions: [{ problem: expect.stringContaining(drop.reason) }] });

  const both = await reviewWith({ findings: once({}), rule: () => drop }, deep);
  expect(both.review).toMatchObject({ findings: [], questions: [], refuted: [{ reason: drop.reason }] });
  expect(asked(both.calls)).toHaveLength(8);
});

test("rounds stop at three, and the report says that there may be more", async () => {
  const findings = ({ data }) => [found({ subject: "logic", title: `Fault ${data.known?.length ?? 0}` })];
  const { review, calls } = await reviewWith({ findings }, deep);
  expect(asked(calls).filter((id) => id === "logic")).toHaveLength(3);
  expect(review.findings.map(({ title }) => title)).toEqual(["Fault 0", "Fault 1", "Fault 2"]);
  expect(review.risks.join()).toContain("may be more");
});

test("a round that only repeats a finding is the last", async () => {
  const rule = () => ({ sameAs: "reported-1" });
  const { review, calls } = await reviewWith({ findings: [found({ subject: "logic" })], rule }, deep);
  expect(asked(calls).filter((id) => id === "logic")).toHaveLength(2);
  expect(review.findings).toHaveLength(1);
});

test("the model drops only dimensions of which the diff shows no sign, and may add one", async () => {
  const cannotApply = ["logic", "concurrency", "shutdown"].map((id) => ({ id, reason: "nothing of the kind" }));
  const extraDimensions = ["Rounding", "Currency"].map((title) => ({ title, asks: ["Is it exact?"] }));
  const change = changeOf({}, { "a.py": "import threading\n" });
  const { review, calls } = await reviewWith({ intent: { cannotApply, extraDimensions } }, { ...deep, change });
  expect(asked(calls)).toEqual(expect.arrayContaining(["logic", "concurrency", "suggested"]));
  expect(asked(calls)).toHaveLength(8);
  expect(review.checks.skipped).toContainEqual({ name: "lens shutdown", detail: "nothing of the kind" });
});
