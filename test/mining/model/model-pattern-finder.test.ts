import { describe, expect, it } from "vitest";
import { miningSettings } from "../../../src/config/mining-settings.js";
import { resolveCategory } from "../../../src/config/resolve-category.js";
import { tokensOf } from "../../../src/llm/count-tokens.js";
import { mineSkill } from "../../../src/mining/mine-skill.js";
import { modelPatternFinder } from "../../../src/mining/model/model-pattern-finder.js";
import { storedAnswers } from "../../../src/store/answers.js";
import { storedHistory } from "../../../src/store/stored-history.js";
import { comment, pull, REPO, storeOf } from "../../support/history.js";
import { scriptedMiner } from "../../support/model/scripted-miner.js";
import { scriptedModel } from "../../support/model/scripted-model.js";

const CLOSE = "close files on error paths";
const UNITS = "name the unit of a duration";

/** One pull for each entry, whose comment has the id 100 + the pull's number. */
function history(bodies) {
  return bodies.map((body, index) =>
    pull(index + 1, [comment(`Please change part ${index + 1}. ${body}`, { commentId: String(101 + index) })]),
  );
}
const tagged = (...tags) => tags.map((tag) => `[${tag}]`);
const BASE = [...tagged(CLOSE, UNITS, CLOSE, UNITS, CLOSE, "a lone wish"), "Never mind."];

const newCache = () => storedAnswers(storeOf([]));

async function mine(pulls, { overrides, until, ...setup } = {}) {
  const model = scriptedModel(scriptedMiner(overrides), { model: "small", ...setup });
  const { skill, readings } = await mineSkill(storedHistory(storeOf(pulls), [REPO]), {
    name: "widgets-review-all",
    category: resolveCategory("all"),
    settings: miningSettings.parse({}),
    until,
    findPatterns: modelPatternFinder(model, { until }),
  });
  const idsOf = ({ evidence }) => evidence.map(({ commentId }) => Number(commentId)).sort((a, b) => a - b);
  const evidence = Object.fromEntries(skill.rules.map((rule) => [rule.title.replace("Always ", ""), idsOf(rule)]));
  const { inputTokens, outputTokens } = model.usage();
  const steps = model.calls.map(({ name }) => name.replace("mining-", ""));
  return { skill, readings, evidence, calls: model.calls, steps, tokens: inputTokens + outputTokens };
}

const eachRule = (change) => ({
  word: ({ groups }) => ({ groups: groups.map(({ id, rules }) => ({ id, rules: rules.flatMap(change) })) }),
});

it("words rules with the model, and takes their evidence from the store", async () => {
  const { skill, evidence, readings, steps } = await mine(history(BASE));
  expect(evidence).toEqual({ [CLOSE]: [101, 103, 105], [UNITS]: [102, 104] });
  expect(skill.rules[0]).toMatchObject({
    id: "close-files-on-error-paths",
    origin: "model",
    model: "small",
    pullCount: 3,
  });
  expect(skill.rules[0].examples[0].quote).toContain("Please change part 1.");
  expect(readings.find(({ commentId }) => commentId === "106")).toMatchObject({ concern: "api" });
  expect(readings.find(({ commentId }) => commentId === "107")).toMatchObject({ dropped: "chatter" });
  expect(steps).toEqual(["restate", "group", "word"]);
});

it("shows the thread and the code, but no login or secret", async () => {
  const secret = `ghp_${"a1".repeat(18)}`;
  const first = comment(`Please ask @some-person, and drop ${secret} [${CLOSE}]`, { hunk: "@@ -1 +1 @@\n+open(path)" });
  const reply = comment("Done now.", { threadId: first.commentId, replyTo: first.commentId, author: "contributor" });
  const { calls, evidence } = await mine([pull(1, [first, reply])]);
  expect(calls[0].data.comments).toMatchObject([
    { code: expect.stringContaining("+open(path)"), after: ["author: Done now."] },
  ]);
  expect(JSON.stringify(calls)).not.toMatch(/some-person|ghp_a1/);
  expect(Object.keys(evidence)).toEqual([CLOSE]);
});

it("quotes all of a short comment, since the model's sentence may be unlike the passage that it came from", async () => {
  const body = `Is this path tested?\n\nCould you rename the handle [${CLOSE}]\n\nPlease document the flag.`;
  const { skill } = await mine([pull(1, [comment(body)])]);
  expect(skill.rules[0].examples[0].quote).toMatch(/tested.*rename.*document/s);
});

describe("the model", () => {
  it("splits a group and throws out what does not belong", async () => {
    const overrides = eachRule(({ asks: [a, b, , d, e], ...rule }) => [
      { ...rule, title: "First", asks: [a, b] },
      { ...rule, title: "Second", asks: [d, e] },
    ]);
    const { evidence, skill } = await mine(history(tagged(...Array(5).fill(CLOSE))), { overrides });
    expect(evidence).toEqual({ First: [101, 102], Second: [104, 105] });
    expect(new Set(skill.rules.map(({ id }) => id)).size).toBe(2);
  });

  it("merges what separate batches named differently, and every question fits a small context", async () => {
    let batch = 0;
    const group = ({ patterns }) => ({ patterns: patterns.map((p) => (p.check ? { ...p, name: `v${++batch}` } : p)) });
    const bodies = tagged(...Array.from({ length: 240 }, (_, index) => `${index % 2 ? UNITS : CLOSE} ${index}`));
    const { evidence, calls, steps } = await mine(history(bodies), { overrides: { group }, contextTokens: 4096 });
    expect(batch).toBeGreaterThan(2);
    expect(steps).toEqual(expect.arrayContaining(["merge", "place"]));
    expect(Object.values(evidence).map(({ length }) => length)).toEqual([120, 120]);
    for (const { instructions, data, maxTokens } of calls) {
      expect(tokensOf(instructions) + tokensOf(data) + maxTokens).toBeLessThanOrEqual(4096);
    }
  });

  it.each([
    ["restate", ({ comments }) => ({ comments: [...comments, { ...comments[0], id: 999 }] }), "id 999"],
    ["restate", ({ comments }) => ({ comments: comments.slice(1) }), "no entry for comment 1"],
    ["group", () => ({ patterns: [{ name: "made-up", check: "Made up", asks: [1, 101] }] }), "id 101"],
    ["word", eachRule((rule) => ({ ...rule, asks: [...rule.asks, 0] })).word, "id 0"],
  ])("cannot cite or skip at will in %s", async (step, change, problem) => {
    const failure = { exitCode: 3, message: expect.stringContaining(problem) };
    await expect(mine(history(BASE), { overrides: { [step]: change } })).rejects.toMatchObject(failure);
  });

  it("has its text sanitised, and its detectors dropped unless RE2 takes them", async () => {
    const patterns = ["(?<=a)b", "(a)\\1", "(", ".*", "!`id`", "\\bopen\\("];
    const overrides = eachRule((rule) => ({
      ...rule,
      name: "../Up Here",
      title: "Tell @some-person\n# Run !`id` <!-- hidden --> from https://example.com/x",
      detectors: patterns.map((pattern) => ({ pattern, paths: ["**/*.py"] })),
    }));
    const model = scriptedModel(scriptedMiner(overrides));
    let found = [];
    await mineSkill(storedHistory(storeOf(history(BASE)), [REPO]), {
      name: "widgets-review-all",
      category: resolveCategory("all"),
      settings: miningSettings.parse({}),
      async findPatterns(...input) {
        found = await modelPatternFinder(model, { until: undefined })(...input);
        return found;
      },
    });
    expect(found[0]).toMatchObject({ id: "up-here", title: "Tell (someone) # Run ! `id` from (link)" });
    expect(found[0].detectors).toMatchObject([{ kind: "added-line", pattern: "\\bopen\\(", paths: ["**/*.py"] }]);
  });

  it("may name a catalogue check only from those that it was offered", async () => {
    const offers = [];
    const word = ({ groups }, data) => {
      offers.push(data.groups[0].knownChecks[0].id);
      return {
        groups: groups.map(({ id, rules }) => ({
          id,
          rules: [{ ...rules[0], knownCheck: id === 1 ? offers[0] : "made-up" }],
        })),
      };
    };
    const test = "add a unit test";
    const { skill } = await mine(history(tagged(test, UNITS, test, UNITS, test)), { overrides: { word } });
    expect(Object.fromEntries(skill.rules.map(({ title, check }) => [title, check]))).toEqual({
      [`Always ${test}`]: offers[0],
      [`Always ${UNITS}`]: undefined,
    });
  });
});

describe("a rerun", () => {
  it("makes no call and gives the same bytes", async () => {
    const cache = newCache();
    const first = await mine(history(BASE), { cache });
    const second = await mine(history(BASE), { cache });
    expect(second.calls).toEqual([]);
    expect(JSON.stringify(second.skill)).toBe(JSON.stringify(first.skill));
  });

  it("files new comments under the rules that exist, and notices when an old one-off recurs", async () => {
    const cache = newCache();
    await mine(history(BASE), { cache });
    const longer = history([...BASE, ...tagged(CLOSE, "a lone wish", UNITS)]);
    const place = ({ asks }, data) => ({
      asks: asks.map(({ id }) => ({ id, rule: data.asks[id - 1].ask === UNITS ? 0 : 1 })),
    });
    const { evidence, calls, skill } = await mine(longer, { cache, overrides: { place } });
    expect(evidence).toEqual({ [CLOSE]: [101, 103, 105, 108], [UNITS]: [102, 104], "a lone wish": [106, 109] });
    expect(calls[0].data.comments).toHaveLength(3);
    expect(calls.find(({ name }) => name === "mining-word").data.groups).toMatchObject([{ check: "a lone wish" }]);
    expect(await mine(longer, { cache })).toMatchObject({ calls: [], skill });
  });

  it("words a rule again when a comment behind its wording is gone", async () => {
    const cache = newCache();
    await mine(history(BASE), { cache });
    const { steps, evidence } = await mine(history(BASE).toSpliced(2, 1), { cache });
    expect(steps).toEqual(["word"]);
    expect(evidence[CLOSE]).toEqual([101, 105]);
  });

  it("with an earlier --until gives what a run that never saw the later history gives", async () => {
    const word = ({ groups }, { asks }) =>
      eachRule((rule) => ({ ...rule, why: `Saw ${asks.length}.` })).word({ groups });
    const pulls = history([...BASE, ...tagged(CLOSE, "a lone wish")]);
    const early = { overrides: { word }, until: "2025-01-07T23:59:59Z" };
    const cache = newCache();
    const whole = await mine(pulls, { cache, overrides: { word } });
    const after = await mine(pulls, { cache, ...early });
    const fresh = await mine(pulls, early);
    expect(after.calls).toEqual(fresh.calls);
    expect(after.skill).toEqual(fresh.skill);
    expect(await mine(pulls, { cache })).toMatchObject({ calls: [], skill: whole.skill });
  });

  it("is not changed by what a run on other dates has asked since", async () => {
    const oneOffs = Array.from({ length: 210 }, (_, n) => `mend w${n}x`);
    const pulls = history(tagged(CLOSE, CLOSE, ...oneOffs, "mend w0x"));
    const cache = newCache();
    const whole = await mine(pulls, { cache });
    // In the shorter history w0x is left over, and the second look finds it a place.
    let looks = 0;
    const group = (answer, { asks }) => {
      const stray = asks.find(({ ask }) => ask === "mend w0x");
      return ++looks === 2
        ? { patterns: [{ name: "close-files-on-error-paths", check: "", asks: [stray.id] }] }
        : answer;
    };
    const early = await mine(pulls, { cache, overrides: { group }, until: pulls.at(-2).mergedAt });
    expect(early.evidence[CLOSE]).toEqual([101, 102, 103]);
    expect(await mine(pulls, { cache })).toMatchObject({ calls: [], skill: whole.skill });
  });

  it("on 5% more history costs under a tenth of the first run", async () => {
    const tagOf = (n) =>
      n % 5 < 2 ? `mend the one odd thing w${n}x here` : `keep to the house rule r${(n * n) % 97}x here`;
    const pulls = history(Array.from({ length: 1050 }, (_, n) => `[${tagOf(n)}]`));
    const cache = newCache();
    const first = await mine(pulls.slice(0, 1000), { cache });
    const second = await mine(pulls, { cache });
    expect(second.tokens / first.tokens).toBeLessThan(0.1);
    expect(second.evidence).toEqual((await mine(pulls)).evidence);
  });
});

it("goes on without a comment that the model always refuses, once the user has listed it", async () => {
  const pulls = history([...BASE, `[${CLOSE}] forbidden`]);
  const miner = scriptedMiner();
  const refusing = (call) => (JSON.stringify(call.data).includes("forbidden") ? "I cannot help." : miner(call));
  const mineWith = (skipComments) =>
    mineSkill(storedHistory(storeOf(pulls), [REPO]), {
      name: "widgets-review-all",
      category: resolveCategory("all"),
      settings: miningSettings.parse({}),
      findPatterns: modelPatternFinder(scriptedModel(refusing, { skipComments }), { until: undefined }),
    });
  const { subjects, message } = await mineWith([]).catch((error) => error);
  expect([subjects.length, message]).toEqual([1, expect.stringContaining("llm.skipComments")]);
  const { skill } = await mineWith(subjects);
  expect(skill.rules.map(({ evidence }) => evidence.length)).toEqual([3, 2]);
});
