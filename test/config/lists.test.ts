import { expect, test } from "vitest";
import { configSchema } from "../../src/config/config-schema.js";
import { parseYaml } from "../../src/files/read-yaml.js";
import { curationAfter } from "../../src/skill/curation/curation-file.js";
import { folder } from "../support/run.js";

const config = (text) => parseYaml(text, "c.yaml", configSchema).value;
const curate = (text, ...decisions) => curationAfter(folder({ "curation.yaml": text }), decisions).curation;

test.each([
  ["src/, docs/", ["src/", "docs/"]],
  ["src/,docs/,", ["src/", "docs/"]],
  ['"*.{c,h}"', ["*.{c,h}"]],
  ["src/*.{c, h}, docs/[a,b].md", ["src/*.{c,h}", "docs/[a,b].md"]],
  ["\n    - src/, docs/\n    - test/", ["src/", "docs/", "test/"]],
  ['["a,b.csv"]', ["a,b.csv"]],
])("globs written as %j", (value, expected) => {
  expect(config(`review:\n  protectedPaths: ${value}\n`).review.protectedPaths).toEqual(expected);
});

test("commas part names, and leave a listed phrase and a command whole", () => {
  const text = `repos: a/b, c/d
mining:
  denyReviewers: bob, ann
export:
  to: claude, cursor
categories:
  io:
    words: disk, file system
    labels: ["slow, flaky"]
review:
  gates:
    - name: lint
      run: ruff check --select E, F
`;
  expect(config(text)).toMatchObject({
    repos: ["a/b", "c/d"],
    mining: { denyReviewers: ["bob", "ann"] },
    export: { to: ["claude", "cursor"] },
    categories: { io: { words: ["disk", "file system"], labels: ["slow, flaky"] } },
    review: { gates: [{ run: "ruff check --select E, F" }] },
  });
});

test("in curation.yaml they part ids, globs and symbols, but not sentences", () => {
  const text =
    "accept: a, b\nmerge:\n  c: d, e\nedit:\n  f:\n    paths: x/, y/\n    symbols: min(a, b), max\n    lookFor: Loops, and calls\n";
  const { accept, merge, edit } = curate(text);
  expect([accept, merge.get("c")]).toEqual([
    ["a", "b"],
    ["d", "e"],
  ]);
  expect(edit.get("f")).toEqual({ paths: ["x/", "y/"], symbols: ["min(a, b)", "max"], lookFor: ["Loops, and calls"] });
});

test.each(["reject: a,b, c\n", "reject:\n  - a, b\n  - c\n"])("a decision takes one id out of %j", (text) => {
  expect(curate(text, { verb: "accept", id: "b" }).reject).toEqual([{ id: "a" }, { id: "c" }]);
});

test.each([
  ["edit:\n  rule: {severity: low}\n  Rule: {severity: high}\n", /curation.yaml:3: edit.Rule: .* differ in severity/],
  ["pin:\n  rule: 1\n  RULE: 2\n", /curation.yaml:3: pin.RULE: rule is named twice/],
  [Buffer.from("# café\nreject: a\n", "latin1"), /curation.yaml is not UTF-8 text. Save it as UTF-8/],
])("a decision is refused where it would lose what the user wrote: %s", (text, message) => {
  expect(() => curate(text, { verb: "accept", id: "b" })).toThrow(message);
});

const TWO_SPELLINGS = `edit:
  rule: {severity: low, kind: issue}
  Rule:
    why: Because. # a comment
    severity: LOW
merge:
  rule: a
  RULE: [b, c]
`;

test("keys that differ only in case are read as one", () => {
  const { edit, merge } = curate(TWO_SPELLINGS);
  expect([...edit]).toEqual([["rule", { severity: "low", kind: "issue", why: "Because." }]]);
  expect([...merge]).toEqual([["rule", ["a", "b", "c"]]]);
});

test("a decision reaches each spelling of its rule", () => {
  const edited = curate(TWO_SPELLINGS, { verb: "edit", id: "rule", wording: { severity: "high" } });
  expect(edited.edit.get("rule")).toEqual({ severity: "high", kind: "issue", why: "Because." });
  expect(curate(TWO_SPELLINGS, { verb: "reset", id: "b" }).merge.get("rule")).toEqual(["a", "c"]);
  const { edit, merge } = curate(TWO_SPELLINGS, { verb: "reset", id: "rule" });
  expect([...edit, ...merge]).toEqual([]);
});
