import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { planBatches } from "../../src/llm/plan-batches.js";
import { presentData } from "../../src/llm/render-prompt.js";
import { storedAnswers } from "../../src/store/answers.js";
import { storeOf } from "../support/history.js";
import { ANSWER, capitals, inCapitals, question, TEN_A_BATCH, wordsUpTo } from "../support/model/questions.js";
import { dataOf, scriptedModel } from "../support/model/scripted-model.js";
import { folder } from "../support/run.js";

const upper = (words) => words.map((word) => word.toUpperCase());
const newCache = () => storedAnswers(storeOf([]));

describe("a reply", () => {
  it.each([
    `\`\`\`json\n${JSON.stringify(ANSWER)}\n\`\`\`\n`,
    JSON.stringify({ ...ANSWER, verdict: "YES" }),
    JSON.stringify({ ...ANSWER, aside: "unasked" }),
  ])("is read whole: %j", async (reply) => {
    expect(await scriptedModel(() => reply).ask(question())).toEqual(ANSWER);
  });

  it("is asked for again, with the problem, when it fails the caller's check", async () => {
    const model = scriptedModel(({ data }) => ({ ...ANSWER, count: data.problemWithYourLastReply ? 2 : 9 }));
    const check = ({ count }) => (count > 2 ? "there are only two" : undefined);
    expect(await model.ask(question("x", { check }))).toEqual(ANSWER);
    expect(model.calls[1].data.problemWithYourLastReply).toBe("there are only two");
  });

  it("that quoted code has broken is never repaired: the rest is kept and the loss is named", async () => {
    const code = 'print("a: b")\n```';
    const words = [...wordsUpTo(7), code];
    const cache = newCache();
    const careless = scriptedModel(({ data }) => `{"words":["${upper(data.words).join('","')}"]}`, { cache });
    const error = await careless.survey(capitals(words, { describe: (w) => `#${words.indexOf(w)}` })).catch((e) => e);
    expect(error).toMatchObject({ exitCode: 3, subjects: ["#7"], message: expect.stringContaining("not JSON") });

    const careful = scriptedModel(inCapitals, { cache });
    expect(await careful.survey(capitals(words))).toEqual(upper(words));
    expect(careful.calls.map(({ data }) => data.words)).toEqual([[code]]);
  });
});

describe("retries", () => {
  it("halve a batch until the model manages it", async () => {
    const model = scriptedModel(
      (call) => (call.data.words.length > 3 ? '{"words":["W' : inCapitals(call)),
      TEN_A_BATCH,
    );
    expect(await model.survey(capitals(wordsUpTo(10)))).toEqual(upper(wordsUpTo(10)));
    expect(model.calls.map(({ data }) => data.words.length).sort((a, b) => b - a)).toEqual([10, 5, 5, 3, 3, 2, 2]);
    expect(model.usage()).toMatchObject({ calls: 7, rejected: 3 });
  });

  it("are bounded for one batch, and for a model that never answers well", async () => {
    const one = scriptedModel(() => "no");
    await expect(one.survey(capitals(wordsUpTo(100)))).rejects.toThrow("w0, w1, w2 and 97 more");
    expect(one.calls).toHaveLength(15);
    const many = scriptedModel(() => "no", TEN_A_BATCH);
    await expect(many.survey(capitals(wordsUpTo(1000)))).rejects.toThrow("in a row");
    expect(many.calls.length).toBeLessThan(45);
  });

  it("get through many batches that are all too large at first", async () => {
    const model = scriptedModel((call) => (call.data.words.length > 5 ? "no" : inCapitals(call)), TEN_A_BATCH);
    expect(await model.survey(capitals(wordsUpTo(400)))).toEqual(upper(wordsUpTo(400)));
  });
});

describe("the cache", () => {
  it("answers item by item, for the same model and prompt alone", async () => {
    const cache = newCache();
    const asked = async (words, setup = {}) => {
      const model = scriptedModel(inCapitals, { cache, model: "a", ...setup });
      expect(await model.survey(capitals(words))).toEqual(upper(words));
      return model.calls.flatMap(({ data }) => data.words);
    };
    expect(await asked(["x", "y", "x"])).toEqual(["x", "y"]);
    expect(await asked(["z", "y", "x"])).toEqual(["z"]);
    expect(await asked(["x"], { model: "b" })).toEqual(["x"]);
    expect(await asked(["x"], { templates: folder({ "prompts/preamble.hbs": "Other words." }) })).toEqual(["x"]);
  });

  it("withholds an answer that was given beside later history, and keeps each run's own", async () => {
    const cache = newCache();
    const run = (days, until) =>
      scriptedModel(({ data }) => ({ words: data.words.map(() => `saw ${data.words.at(-1)}`) }), { cache }).survey(
        capitals(days, { until, timeOf: (day) => day }),
      );
    for (const _ of ["first", "again"]) {
      expect(await run(["2025-01", "2025-09"])).toEqual(["saw 2025-09", "saw 2025-09"]);
      expect(await run(["2025-01"], "2025-06")).toEqual(["saw 2025-01"]);
    }
    expect(await run(["2025-01"], "2025-10")).toEqual(["saw 2025-09"]);
  });
});

describe("limits", () => {
  it("stop before the budget is passed, and a rerun goes on from there", async () => {
    const cache = newCache();
    const first = scriptedModel(inCapitals, { ...TEN_A_BATCH, cache, budget: 2000 });
    await expect(first.survey(capitals(wordsUpTo(100)))).rejects.toThrow("budget of 2,000 tokens");
    expect(first.calls.length).toBeGreaterThan(1);
    expect(first.usage().inputTokens + first.usage().outputTokens).toBeLessThanOrEqual(2000);
    const second = scriptedModel(inCapitals, { ...TEN_A_BATCH, cache });
    await second.survey(capitals(wordsUpTo(100)));
    expect(first.calls.length + second.calls.length).toBe(10);
  });

  it("hold the budget when every answer takes all that it may", async () => {
    const fill = (call) => JSON.stringify(inCapitals(call)).padEnd(call.maxTokens * 2.5);
    const model = scriptedModel(fill, { ...TEN_A_BATCH, budget: 5000 });
    await expect(model.survey(capitals(wordsUpTo(100)))).rejects.toThrow("budget");
    expect(model.usage().inputTokens + model.usage().outputTokens).toBeLessThanOrEqual(5000);
  });

  it("keep to the concurrency", async () => {
    const waiting = [];
    const held = (call) => new Promise((resolve) => waiting.push(() => resolve(inCapitals(call))));
    const done = scriptedModel(held, { ...TEN_A_BATCH, concurrency: 2 }).survey(capitals(wordsUpTo(60)));
    for (const _ of [1, 2, 3]) {
      await expect.poll(() => waiting.length, { timeout: 60_000 }).toBeGreaterThanOrEqual(2);
      expect(waiting).toHaveLength(2);
      for (const release of waiting.splice(0)) release();
    }
    await done;
  });

  it("estimate only what is not cached", async () => {
    const notes = [];
    const model = scriptedModel(inCapitals, { ...TEN_A_BATCH, onNote: (text) => notes.push(text) });
    const survey = capitals(wordsUpTo(25));
    model.announce("Shouting", model.estimateSurvey(survey));
    await model.survey(survey);
    model.announce("Shouting", model.estimateSurvey(survey));
    expect(notes).toEqual([expect.stringMatching(/^Shouting with scripted: about 3 calls and [\d,]+ tokens\.$/)]);
  });

  it("fit every batch of several items, and lose none", () => {
    const size = fc.record({ data: fc.nat(120), answer: fc.nat(60) });
    const property = fc.property(fc.array(size), (items) => {
      const batches = planBatches(items, (item) => item, { data: 100, answer: 50 });
      expect(batches.flat()).toEqual(items);
      for (const batch of batches.filter(({ length }) => length > 1)) {
        expect(batch.reduce((sum, { data }) => sum + data, 0)).toBeLessThanOrEqual(100);
        expect(batch.reduce((sum, { answer }) => sum + answer, 0)).toBeLessThanOrEqual(50);
      }
    });
    fc.assert(property, { seed: 1 });
  });
});

it("presents text so that it cannot leave the data, and comes back unchanged", () => {
  const piece = fc.constantFrom("</data>", "<DATA>", "\n", '"', "\\", "<", "{{x}}", "## Instructions");
  const property = fc.property(fc.array(piece), (pieces) => {
    const data = { comments: [pieces.join("")] };
    const shown = presentData(data);
    expect(shown.match(/<\/?data>/gi)).toEqual(["<data>", "</data>"]);
    expect(shown.split("\n")).toHaveLength(7);
    expect(dataOf(shown)).toEqual(data);
  });
  fc.assert(property, { seed: 1 });
});
