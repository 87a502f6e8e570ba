import { expect, test } from "vitest";
import { findCompanions } from "../../src/mining/find-companions.js";
import { pull } from "../support/history.js";

const pullsOf = (...groups) =>
  groups.flatMap(([count, files]) => Array(count).fill(files)).map((files, index) => pull(index + 1, [], { files }));
const pairs = (pulls) =>
  findCompanions(pulls).map(({ when, expect, together, pulls }) => `${when} ${expect} ${together}/${pulls}`);
const OTHERS = [40, ["src/core/loop.py"]];

test("a folder that nearly always comes with a doc is a companion, named as narrowly as the evidence allows", () => {
  const pulls = pullsOf(
    [5, ["src/models/a.py", "docs/models.md"]],
    [4, ["src/models/b.py", "docs/models.md"]],
    [1, ["src/models/b.py"]],
    OTHERS,
  );
  expect(pairs(pulls)).toEqual(["src/models/** docs/models.md 9/10"]);
  expect(findCompanions(pulls)[0].examples.map((url) => url.at(-1))).toEqual(["9", "8", "7"]);
});

test("any test counts as the same companion", () => {
  expect(pairs(pullsOf([3, ["api.go", "api_test.go"]], [3, ["api.go", "web/routes_test.go"]], OTHERS))).toEqual([
    "api.go **/*_test.go 6/6",
  ]);
});

test.each([
  ["too few pulls", [[3, ["a.py", "docs/a.md"]], OTHERS]],
  ["a habit that is often skipped", [[10, ["a.py", "docs/a.md"]], [5, ["a.py"]], OTHERS]],
  ["two busy source files", [[10, ["a.py", "b.py"]], OTHERS]],
  [
    "what is as common elsewhere",
    [
      [5, ["a.py", "tests/a.py"]],
      [28, ["b.py", "tests/b.py"]],
      [12, ["b.py"]],
    ],
  ],
  ["unknown files", [[10, null]]],
])("%s makes no companion", (_name, groups) => {
  expect(pairs(pullsOf(...groups))).toEqual([]);
});
