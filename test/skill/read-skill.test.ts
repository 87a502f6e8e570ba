import { expect, it } from "vitest";
import { listSkills, parseSkill } from "../../src/skill/read-skill.js";
import { folder } from "../support/run.js";
import { skill } from "../support/skill.js";

it("reads a rules.json typed by hand with only the documented core", () => {
  const evidence = [{ repo: "o/r", pull: 1, commentId: 3_000_000_000, url: "https://example.invalid" }];
  const rules = [{ id: "a", title: "Do it.", concern: "tests", severity: "low", evidence }];
  const text = JSON.stringify({ formatVersion: 1, name: "r-review-all", category: "all", sources: ["o/r"], rules });
  expect(parseSkill(text, "rules.json")).toMatchObject({
    sources: [{ repo: "o/r" }],
    rules: [{ evidence: [{ commentId: "3000000000" }] }],
  });
});

it.each([
  ['{"formatVersion": 2}', /newer version/],
  ['{"formatVersion": 1, "na', /^rules\.json: .*Restore it/],
  ["null", /^rules\.json: .*Restore it/],
])("refuses %s", (text, message) => expect(() => parseSkill(text, "rules.json")).toThrow(message));

it("refuses a flood of rules without reading them", () => {
  const text = JSON.stringify({ formatVersion: 1, rules: Array(10_001).fill({}) });
  expect(() => parseSkill(text, "rules.json")).toThrow(/over the limit of 10,000 rules/);
});

it("never mixes the sample's skills with the user's", () => {
  const out = folder({
    "real/rules.json": JSON.stringify(skill([], { name: "real" })),
    "invented/rules.json": JSON.stringify(skill([], { name: "invented", sample: true })),
    "by-hand/SKILL.md": "",
  });
  const names = (options) => listSkills(out, options).map(({ skill }) => skill.name);
  expect([names(), names({ sample: true })]).toEqual([["real"], ["invented"]]);
});
