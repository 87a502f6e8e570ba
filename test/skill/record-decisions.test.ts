import { describe, expect, it } from "vitest";
import { curationAfter } from "../../src/skill/curation/curation-file.js";
import { folder } from "../support/run.js";

const curate = (text, ...decisions) => curationAfter(folder({ "curation.yaml": text }), decisions);
const reject = (id) => ({ verb: "reject", id, title: "Say: no # to this" });

describe("writing curation.yaml", () => {
  it("keeps every comment, even one on an entry that goes", () => {
    const text = "# Team notes\n\nreject:\n  - keep # noisy\n  # ask again in May\n  - undo\n# the end\n";
    const { curation, text: written } = curate(text, { verb: "accept", id: "undo" });
    expect(curation).toMatchObject({ accept: ["undo"], reject: [{ id: "keep" }] });
    for (const comment of ["# Team notes", "keep # noisy", "# ask again in May", "# the end"])
      expect(written).toContain(comment);
  });

  it.each([
    ["an empty file", "", []],
    ["only comments", "# nothing yet\n", []],
    ["an empty key", "reject: # none\n", []],
    ["a lone value", "reject: Old\n", ["old"]],
    ["a dash left behind", "reject:\n  - # gone\n  - old\n  -\n", ["old"]],
    ["a flow list", "reject: [old]\n", ["old"]],
    ["Notepad's UTF-16", Buffer.from("\ufeffreject:\r\n  - old\r\n", "utf16le"), ["old"]],
  ])("adds to %s", (_name, text, earlier) => {
    const { curation } = curate(text, reject("new"), reject("new"));
    expect(curation.reject.map(({ id }) => id)).toEqual([...earlier, "new"]);
    expect(curation.reject.at(-1).title).toBe("Say: no # to this");
  });

  it("changes one rule of several that share an anchor, and leaves the others", () => {
    const text = "edit:\n  a: &minor\n    severity: low\n  b: *minor # likewise\n";
    const editsAfter = (decision) => Object.fromEntries(curate(text, decision).curation.edit);
    const [minor, wording] = [{ severity: "low" }, { why: "Because." }];
    expect(editsAfter({ verb: "edit", id: "a", wording })).toEqual({ a: { ...minor, ...wording }, b: minor });
    expect(editsAfter({ verb: "edit", id: "b", wording })).toEqual({ a: minor, b: { ...minor, ...wording } });
    expect(editsAfter({ verb: "reset", id: "a" })).toEqual({ b: minor });
  });

  it("removes the right entry beside a dash left behind", () => {
    expect(curate("accept:\n  -\n  - a\n  - b\n", { verb: "reset", id: "a" }).curation.accept).toEqual(["b"]);
  });

  it("keeps Windows line endings", () => {
    expect(curate("# ours\r\naccept:\r\n  - a\r\n", { verb: "accept", id: "b" }).text).toBe(
      "# ours\r\naccept:\r\n  - a\r\n  - b\r\n",
    );
  });

  it("adds to an earlier edit, and forgets everything about a rule on reset", () => {
    const text = "edit:\n  A:\n    severity: High\nmerge:\n  b: [a, c]\naccept: a\n";
    const edited = curate(text, { verb: "edit", id: "a", wording: { why: "Because." } });
    expect(edited.curation.edit.get("a")).toEqual({ severity: "high", why: "Because." });
    expect(curate(edited.text, { verb: "reset", id: "a" }).text).toBe("merge:\n  b: [c]\n");
    expect(() => curate(text, { verb: "reset", id: "z" })).toThrow(/says nothing of "z"/);
  });
});

const withDetector = (...fields) => `add:\n  - title: x\n    detectors:\n      - ${fields.join("\n        ")}\n`;

it("reads a detector's fields as it reads the rule's", () => {
  const text = withDetector("kind: missing-change", "paths: src\\core", "expect: docs/**", "severity: High");
  expect(curate(text).curation.add[0].detectors).toEqual([
    { kind: "missing-change", paths: ["src/core"], expect: ["docs/**"], severity: "high" },
  ]);
});

it.each([
  [withDetector("kind: added-line", "pattern: x", "path: [src]"), /curation\.yaml:6: .*"path" is not a key.* paths/],
  [withDetector("kind: added-line", "pattern: x", "unless: (?=y)"), /curation\.yaml:6: .*unless: is not RE2/],
  [withDetector("kind: call", "callee: open("), /curation\.yaml:5: .*callee: is not RE2/],
  [withDetector("kind: missing-change"), /curation\.yaml:4: .*expect/],
  [withDetector("kind: added-lines"), /curation\.yaml:4: .*added-line/],
  ["accept: [a]\nrejects: [b]\n", /curation\.yaml:2: .*rejects/],
  ["edit:\n  a:\n    title: x\n    severity: huge\n", /curation\.yaml:4: edit\.a\.severity/],
  ["accept: [a]\nreject:\n  - b\n  - a\n", /curation\.yaml:4: .*both accepted and rejected/],
  ["add:\n  - title: x\n  - why: y\n", /curation\.yaml:3: add\.1\.title/],
  ["accept:\n  - a\n\t- b\n", /curation\.yaml:3: /],
])("gives a mistake its line (%#)", (text, message) => expect(() => curate(text)).toThrow(message));

it("leaves only the comments once the last decision is reset", () => {
  const { text } = curate("# Ours.\n\naccept: a\n", { verb: "reset", id: "a" });
  expect(text.trim()).toBe("# Ours.");
  expect(curate(text, { verb: "accept", id: "b" }).text).toContain("accept:\n  - b\n");
});
