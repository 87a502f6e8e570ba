import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { loadCatalogue } from "../../src/mining/load-catalogue.js";
import { SECRET } from "../support/markdown.js";
import { review, skillWith } from "./support.js";

const cases = parse(readFileSync(new URL("catalogue-cases.yaml", import.meta.url), "utf8"));
const checks = loadCatalogue().checks.filter(({ detectors }) => detectors.length > 0);

async function fires(detector, example) {
  const {
    path = "engine/core.py",
    code = "x = 1",
    also,
    ...change
  } = typeof example === "string" ? { code: example } : example;
  const text = code.replace("LONG", "x = 1\n".repeat(100)).replace("TOKEN", SECRET);
  const files = { [path]: `${text}\n`, ...(also && { [also]: "x\n" }) };
  const { findings, questions } = await review(files, { change, skills: [skillWith(detector)] });
  return findings.length + questions.length > 0;
}

test("every check with a detector has cases", () => {
  expect(Object.keys(cases).sort()).toEqual(checks.map(({ id }) => id).sort());
});

test.each(checks.map((check) => [check.id, check.detectors]))("%s", async (id, detectors) => {
  const firing = async (example) => {
    const results = await Promise.all(detectors.map((detector) => fires(detector, example)));
    return detectors.filter((_detector, index) => results[index]);
  };
  const exercised = new Set();
  for (const example of cases[id].fires) {
    const fired = await firing(example);
    expect(fired, JSON.stringify(example)).not.toEqual([]);
    for (const detector of fired) exercised.add(detector);
  }
  expect(detectors.filter((detector) => !exercised.has(detector))).toEqual([]);
  for (const example of cases[id].spares) expect(await firing(example), JSON.stringify(example)).toEqual([]);
});
