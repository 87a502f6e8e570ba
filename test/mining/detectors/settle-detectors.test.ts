import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { tokensOf } from "../../../src/llm/count-tokens.js";
import { describeDropped, settleDetectors } from "../../../src/mining/detectors/settle-detectors.js";
import { openTrials } from "../../../src/mining/detectors/try-detector.js";
import { typedDetector } from "../../../src/skill/curation/typed-fields.js";
import { comment } from "../../support/history.js";
import { scriptedModel } from "../../support/model/scripted-model.js";

let serial = 0;
function feedbackOn(code, body = "Use `keep` here.") {
  const id = `${++serial}`;
  const hunk = code && `@@ -1,0 +1,2 @@\n x = 1\n+${code}`;
  const createdAt = new Date(Date.UTC(2025, 0, 1, serial)).toISOString();
  const said = comment(body, { hunk, createdAt, path: "src/a.py", threadId: id, url: `https://example.com/${id}` });
  return { pull: { repo: "acme/shop", number: serial }, comment: said, thread: [said] };
}

function patternOf(own, fields = {}) {
  const asks = own.map((each) => ({ feedback: each?.comment ? each : feedbackOn(each) }));
  return { id: "keep", title: "Call `keep`.", why: "", nature: "convention", detectors: [], asks, ...fields };
}

const OTHERS = Array.from({ length: 30 }, (_, index) => feedbackOn(`self.run(${index})`));

function settle(patterns, options, others = OTHERS) {
  const own = patterns.flatMap(({ asks }) => asks.map(({ feedback }) => feedback));
  return settleDetectors(patterns, [...own, ...others], options);
}

async function kept(detectors, own, others) {
  const typed = detectors.map((each) => typedDetector.parse({ kind: "added-line", ...each }));
  const [settled] = await settle([patternOf(own, { detectors: typed })], {}, others);
  return settled.detectors.map((detector) => detector.pattern ?? detector.kind);
}

const LEAK = "{kind: syntax, language: python, rule: {pattern: 'leak($A)'}, fix: 'keep($A)', wrong: ['leak(1)']}";
const ANY_CALL = "{kind: syntax, language: python, rule: {kind: call}}";

/** Gives every convention the first answer, and in the second round the second. */
const modelWriting = (first, second, setup) =>
  scriptedModel(
    ({ data }) => ({
      detectors: data.conventions.map(({ convention, tried }) => ({ convention, yaml: tried ? second : first })),
    }),
    setup,
  );

test("a detector stays only if it fires on its rule's hunks, and rarely on others", async () => {
  const detectors = [
    { pattern: "leak\\(" },
    { pattern: "self" },
    { pattern: "unseen" },
    { kind: "missing-change", expect: ["tests"] },
  ];
  const others = [...OTHERS, feedbackOn("leak(b)"), feedbackOn("# leak(c)")];
  expect(await kept(detectors, ["self.x = leak(a)"], others)).toEqual(["leak\\(", "missing-change"]);
});

test("code from before a convention was first raised does not count against its detector", async () => {
  const many = (count, code) => Array.from({ length: count }, () => feedbackOn(code));
  const [before, own, clean, after] = [many(9, "leak(b)"), many(1, "leak(a)"), many(100, "f()"), many(9, "leak(c)")];
  expect(await kept([{ pattern: "leak" }], own, [...before, ...clean])).toEqual(["leak"]);
  expect(await kept([{ pattern: "leak" }], own, [...clean, ...after])).toEqual([]);
  expect(await kept([{ pattern: "leak" }], own, before)).toEqual([]);
});

test("a hunk ends at the commented line, so the block under it is not asked for", async () => {
  expect(await kept([{ pattern: "except", body: "^pass$" }], ["except Exception:"])).toEqual(["except"]);
});

test("lack of hunks is no evidence against a detector", async () => {
  expect(await kept([{ pattern: "unseen" }], [null, null])).toEqual(["unseen"]);
  expect(await kept([{ pattern: "unseen" }], [null, null, null, null, "y = 2"])).toEqual(["unseen"]);
});

test("a model's detector is kept with its fix and its trial, and a rerun with a new comment asks nothing", async () => {
  const model = modelWriting(LEAK);
  const own = ["leak(a)", feedbackOn("leak(b)", "```suggestion\nkeep(b)\n```"), "other(c)"];
  const [{ detectors }, general] = await settle([patternOf(own), patternOf(own, { nature: "general" })], { model });
  const trial = { hits: 2, misses: 1, suggested: { fired: 0, of: 1 } };
  expect(detectors).toMatchObject([{ kind: "syntax", fix: "keep($A)", trial }]);
  expect(general.detectors).toEqual([]);
  expect(model.calls[0].data.conventions).toMatchObject([{ threads: [{ suggested: "keep(b)" }, {}, {}] }]);

  const [again] = await settle([patternOf([...own, "leak(d)"])], { model });
  expect(again.detectors[0].trial.hits).toBe(3);
  expect(model.calls).toHaveLength(1);
});

test.each([
  [ANY_CALL, "of 30 other threads' hunks"],
  [LEAK.replaceAll("leak", "absent"), "none of the code that drew the comments"],
  [LEAK.replace("leak(1)", "leak(1, 2)"), "its own wrong examples"],
  [LEAK.replace("pattern: 'leak($A)'", "kind: invocation"), "Kind `invocation` is invalid"],
  ["rule: [", "not YAML"],
])("one that fails goes back once, and is then dropped: %s", async (yaml, fault) => {
  const mended = modelWriting(yaml, LEAK);
  expect((await settle([patternOf(["leak(a)"])], { model: mended }))[0].detectors).toHaveLength(1);
  expect(mended.calls[1].data.conventions[0].tried[0].faults.join()).toContain(fault);

  const stubborn = modelWriting(yaml, yaml);
  expect((await settle([patternOf(["leak(a)"])], { model: stubborn }))[0].detectors).toEqual([]);
  expect(stubborn.calls).toHaveLength(2);
});

test("a detector that fires on the suggested code, or all over the checkout, fails with those counterexamples", async () => {
  const root = mkdtempSync(join(tmpdir(), "tree-"));
  writeFileSync(join(root, "old.py"), "leak(1)\nleak(2)\nleak(3)\n");
  const model = modelWriting(LEAK, LEAK);
  const own = [feedbackOn("leak(a)", "```suggestion\nleak(safe)\n```")];
  const [{ detectors }] = await settle([patternOf(own)], { model, trees: [{ root, files: ["old.py"] }] });
  expect(detectors).toEqual([]);
  const [{ tried, cases }] = model.calls[1].data.conventions;
  expect(tried[0].faults).toHaveLength(2);
  expect(cases).toContainEqual({ fired: "suggested", path: "src/a.py", code: "leak(safe)" });
  expect(cases).toContainEqual({ fired: "merged", path: "old.py", code: "leak(3)" });
});

test.each(["keep($A", "os.system($A)", "keep(leak($A))"])(
  "the fix %s is dropped, and its detector kept",
  async (fix) => {
    const model = modelWriting(LEAK.replace("keep($A)", () => fix));
    const [{ detectors }] = await settle([patternOf(["leak(a)"])], { model });
    expect(detectors.map((detector) => detector.fix)).toEqual([undefined]);
  },
);

test("a model that cannot answer costs the detectors, not the rules", async () => {
  const [settled] = await settle([patternOf(["leak(a)"])], { model: scriptedModel(() => "No.") });
  expect(settled).toMatchObject({ id: "keep", detectors: [] });
});

test("forty conventions take two questions and 120 KB, or fit a small context", async () => {
  const long = (name) => Array.from({ length: 16 }, (_, row) => `${name}_${row} = "${"long ".repeat(30)}"`).join("\n+");
  const patterns = Array.from({ length: 40 }, (_, index) =>
    patternOf(
      Array.from({ length: 12 }, () => feedbackOn(long(`v${index}`), "Please mend this. ".repeat(40))),
      { title: `Rule ${index}.`, why: "A reason. ".repeat(30) },
    ),
  );
  const failing = LEAK.replaceAll("leak", "absent");
  const large = modelWriting(failing, failing);
  await settle(patterns, { model: large });
  const textOf = ({ instructions, data }) => instructions + JSON.stringify(data);
  expect(large.calls).toHaveLength(2);
  expect(large.calls.map(textOf).join("").length).toBeLessThan(120_000);

  const small = modelWriting(failing, failing, { contextTokens: 16_000 });
  await settle(patterns, { model: small });
  for (const call of small.calls) expect(tokensOf(textOf(call)) + call.maxTokens).toBeLessThanOrEqual(16_000);
});

test("the prompt's own examples are valid, and pass their tests", async () => {
  const prompt = readFileSync(new URL("../../../templates/prompts/mining/detectors.hbs", import.meta.url), "utf8");
  const whole = prompt.match(/^ {4}kind: .*(?:\n {4}.*)*/gm).map((text) => parse(text));
  const rules = [...prompt.matchAll(/^`(rule: .*)`/gm)].map(([, text]) => parse(text));
  const tests = [
    { wrong: "strcat(a, b);", right: "strcat_s(a, b);" },
    { wrong: "lock(m);\nrun();", right: "lock(m);\ncheck(m);" },
  ];
  const all = [...whole, ...rules.map((rule, index) => ({ kind: "syntax", language: "c", ...rule, ...tests[index] }))];
  expect(all).toHaveLength(4);
  for (const typed of all) expect((await openTrials([])(typedDetector.parse(typed), [])).faults).toEqual([]);
});

test.each([
  [ANY_CALL, ANY_CALL, ['Dropped a detector for "Call `keep`.". It fires on 30 of 30 other threads\' hunks.']],
  ["rule: [", "", [expect.stringContaining("It is not YAML")]],
  [ANY_CALL, LEAK, []],
])("mining says why a model's detector was dropped: %s, then %s", async (first, second, notes) => {
  const settled = await settle([patternOf(["leak(a)"], { origin: "model" })], { model: modelWriting(first, second) });
  expect(describeDropped(settled, settled)).toEqual(notes);
  expect(describeDropped(settled, [])).toEqual(second === LEAK ? [expect.stringContaining("1 sound detector")] : []);
});
