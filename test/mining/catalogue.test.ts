import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { cueMatcher } from "../../src/mining/catalogue/match-cues.js";
import { cueParser } from "../../src/mining/catalogue/parse-cue.js";
import { loadCatalogue } from "../../src/mining/load-catalogue.js";
import { splitWords } from "../../src/text/words.js";
import { folder } from "../support/run.js";
import { catalogue, checksOf, mine, raisedOn, times } from "./support.js";

describe("the cue language", () => {
  const holds = (cue, text, facts) =>
    cueMatcher([{ cue: cueParser({ pet: ["cat", "guinea-pig"] })(cue), label: true }])(splitWords(text), facts).length >
    0;

  it.each([
    ["feed|pat @pet", "Pat cats daily", true],
    ["feed @pet", "feed guinea pigs", true],
    ["feed @pet", "feed the cat", false],
    ["feed . @pet", "feed the cat", true],
    ["feed . @pet", "feed the old cat", false],
    ["feed .. @pet", "feed the very old grey cat", true],
    ["groom*", "it needs grooming", true],
    ["^ feed", "please feed", false],
    ["cat & feed", "feed it, says the cat", true],
    ["do-not feed", "Don’t feed it", true],
    ["feed $number", "feed 3 of them", true],
    ["it", "its bowl", false],
    ["喂 .. 猫", "请喂这只猫", true],
  ])("%s on %j is %s", (cue, text, expected) => expect(holds(cue, text)).toBe(expected));

  it("knows facts about the sentence", () => {
    expect([holds("feed & $question", "feed it", ["$question"]), holds("feed & $question", "feed it")]).toEqual([
      true,
      false,
    ]);
  });
});

describe("the built-in checks", () => {
  it("are complete enough to be rules", () => {
    expect(catalogue.checks.length).toBeGreaterThan(100);
    const incomplete = catalogue.checks.filter(
      ({ title, why, lookFor, examples }) => !title.endsWith(".") || !why || !lookFor.length || !examples.length,
    );
    expect(incomplete.map(({ id }) => id)).toEqual([]);
  });

  it("each catch their own examples", () => {
    const place = (id) =>
      ({ "measured-recipes": "docs/a.md", "docs-style": "docs/a.md", "sound-benchmarks": "benchmarks/a.py" })[id] ??
      "src/a.py";
    const missed = catalogue.checks.flatMap(({ id, examples }) =>
      examples.filter((text) => !checksOf(text, { path: place(id) }).includes(id)).map((text) => `${id}: ${text}`),
    );
    expect(missed).toEqual([]);
  });
});

it("applies the ML packs only to the repositories whose history speaks of ML", async () => {
  const asks = times(4, catalogue.checks.find(({ id }) => id === "accuracy-evidence").examples[0]);
  const { skill } = await mine([
    ...raisedOn(1, asks, {}, { repo: "example/scales", title: "Round the weight to grams" }),
    ...raisedOn(1, asks, {}, { repo: "example/trainer", title: "Keep the logits in bf16" }),
  ]);
  const rule = skill.rules.find(({ check }) => check === "accuracy-evidence");
  expect(rule).toMatchObject({ nature: "convention", pullCount: 4 });
  expect(new Set(rule.evidence.map(({ repo }) => repo))).toEqual(new Set(["example/trainer"]));
});

it("takes an ML check for the project's own only where reviewers name its code", async () => {
  const ruleFrom = async (text) =>
    (await mine(raisedOn(1, times(2, text), {}, { title: "Shard the logits" }))).skill.rules[0];
  const [example] = catalogue.checks.find(({ id }) => id === "collective-on-all-ranks").examples;
  expect(await ruleFrom(example)).toMatchObject({ id: "collective-on-all-ranks", nature: "general" });
  const own = "Every rank must call `shard_barrier` after a failure, or the collective will hang.";
  expect(await ruleFrom(own)).toMatchObject({ nature: "convention", title: expect.stringContaining(`: “${own}”`) });
});

it("leaves out general advice that a long history seldom gives", async () => {
  const ruleIds = async (others) => {
    const pulls = [
      ...raisedOn(1, times(2, "Typo.")),
      ...raisedOn(10, times(others, "Please remove the unused import.")),
    ];
    return (await mine(pulls)).skill.rules.map(({ id }) => id);
  };
  expect(await ruleIds(20)).toContain("fix-typos");
  expect(await ruleIds(100)).toEqual(["remove-unused"]);
});

describe("a user's pack", () => {
  const pack = (text) => join(folder({ "pack.yaml": text }), "pack.yaml");

  it("adds a check, which becomes a rule only on evidence", async () => {
    const packs = [pack("checks:\n  - {id: feed-cat, title: Feed the cat., concern: Style, cues: [feed . cat]}\n")];
    const idsFrom = async (text) =>
      (await mine(raisedOn(1, times(5, text)), { settings: { packs } })).skill.rules.map((r) => r.id);
    expect(await idsFrom("Please feed the cat.")).toEqual(["feed-cat"]);
    expect(await idsFrom("This import is unused.")).toEqual(["remove-unused"]);
  });

  it("rewords, extends or turns off a built-in check", async () => {
    const packs = [
      pack("checks:\n  - {id: remove-unused, title: Prune., cues: deadwood}\n  - {id: fix-typos, weight: 0}\n"),
    ];
    const { skill } = await mine(raisedOn(1, [...times(3, "Deadwood?"), ...times(3, "Typo.")]), {
      settings: { packs },
    });
    expect(skill.rules.map(({ title, pullCount }) => [title, pullCount])).toEqual([["Prune.", 3]]);
  });

  it.each([
    ["checks:\n  - {id: a, cues: b}\n", /the new check a needs a title/],
    ["checks:\n  - {id: fix-typos, cues: '@nothing'}\n", /fix-typos: in the cue "@nothing", there is no word class/],
    ["checks:\n  - id: a\n    concern: vibes\n", /pack.yaml:3: /],
    [
      "checks:\n  - id: fix-typos\n    detectors:\n      - {kind: added-line, pattern: teh, path: a}\n",
      /pack.yaml:4: .*"path" is not a key/,
    ],
  ])("is refused with the place of its mistake", (text, message) => {
    expect(() => loadCatalogue([pack(text)])).toThrow(message);
  });
});
