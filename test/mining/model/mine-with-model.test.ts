import { describe, expect, it } from "vitest";
import { miningSettings } from "../../../src/config/mining-settings.js";
import { ALL } from "../../../src/config/resolve-category.js";
import { tokensOf } from "../../../src/llm/count-tokens.js";
import { estimateMining, mineSkill } from "../../../src/mining/mine-skill.js";
import { storedAnswers } from "../../../src/store/answers.js";
import { storedHistory } from "../../../src/store/stored-history.js";
import { comment, pull, REPO, storeOf } from "../../support/history.js";
import { scriptedMiner } from "../../support/model/scripted-miner.js";
import { scriptedModel } from "../../support/model/scripted-model.js";

const CLOSE = "close files on error paths";
const UNITS = "name the unit of a duration";

/** One pull for each entry, whose comment has the id 100 + the pull's number. */
function history(bodies, fields = () => ({})) {
  return bodies.map((body, index) =>
    pull(index + 1, [
      comment(`Please change part ${index + 1}. ${body}`, { commentId: String(101 + index), ...fields(index) }),
    ]),
  );
}
const tagged = (...tags) => tags.map((tag) => `[${tag}]`);
const BASE = [...tagged(CLOSE, UNITS, CLOSE, UNITS, CLOSE, "a lone wish"), "Hm."];

const newCache = () => storedAnswers(storeOf([]));

function prepare(pulls, { overrides, script = scriptedMiner(overrides), until, settings = {}, ...setup } = {}) {
  const model = scriptedModel(script, { model: "small", ...setup });
  const request = { name: "widgets-review-all", category: ALL, settings: miningSettings.parse(settings), until, model };
  return [storedHistory(storeOf(pulls), [REPO]), request];
}

async function mine(pulls, options) {
  const [history, request] = prepare(pulls, options);
  const { skill, readings } = await mineSkill(history, request);
  const idsOf = ({ evidence }) => evidence.map(({ commentId }) => Number(commentId)).sort((a, b) => a - b);
  const evidence = Object.fromEntries(skill.rules.map((rule) => [rule.title.replace("Always ", ""), idsOf(rule)]));
  const { inputTokens, outputTokens } = request.model.usage();
  const calls = request.model.calls.filter(({ name }) => /read|consolidate/.test(name));
  const steps = calls.map(({ name }) => name.replace("mining-", ""));
  const lines = calls.flatMap(({ data }) => data.threads ?? []);
  return { skill, readings, evidence, calls, steps, lines, tokens: inputTokens + outputTokens };
}

const eachRule = (fields) => ({
  read: (answer) => ({ ...answer, rules: answer.rules.map((rule) => ({ ...rule, ...fields })) }),
});

it("words rules with the model, and takes their evidence from the store", async () => {
  const { skill, evidence, readings, steps } = await mine(history(BASE));
  expect(evidence).toEqual({ [CLOSE]: [101, 103, 105], [UNITS]: [102, 104] });
  expect(skill.rules[0]).toMatchObject({
    id: "close-files-on-error-paths",
    origin: "model",
    model: "small",
    nature: "convention",
    area: "Files",
    pullCount: 3,
  });
  expect(skill.rules[0].examples[0].quote).toContain("Please change part 1.");
  expect(skill.threadsRead).toBeUndefined();
  expect(readings.find(({ commentId }) => commentId === "106")).toMatchObject({ concern: "api" });
  expect(readings.find(({ commentId }) => commentId === "107")).toMatchObject({ dropped: "chatter" });
  expect(steps).toEqual(["read"]);
});

describe("a thread's line", () => {
  const saidOf = async (comments) =>
    (await mine([pull(1, comments), ...history(BASE).slice(1)])).lines.map(([, , , said]) => said);

  it("has the file, the code, the edit and the ending, but no login or secret", async () => {
    const body = `Ask @some-person, and drop ghp_${"a1".repeat(18)} [${CLOSE}]\n\`\`\`suggestion\nkeep()\nopen_safely(path)\n\`\`\``;
    const first = comment(body, { path: "src/disk/io.py", hunk: "@@ -1 +1 @@\n keep()\n+    open(path)" });
    const reply = comment("Done.", { threadId: first.commentId, replyTo: first.commentId, author: "contributor" });
    const { lines } = await mine([pull(1, [first, reply])]);
    expect(lines).toEqual([
      [1, "2025 disk/io.py", "open(path)", expect.stringMatching(/\(edit: open_safely\(path\)\)$/), "done"],
    ]);
    expect(JSON.stringify(lines)).not.toMatch(/some-person|ghp_a1/);
  });

  it("is sent for a bare statement, in any language, but not for an approval or a signature", async () => {
    const signed = "ACK 0123abcd\n\n-----BEGIN PGP SIGNATURE-----\nwsBcBAEBCAAQ";
    const bodies = ["LGTM, thanks!", signed, "Ledger ids are per tenant.", "Looks good. Die Sperre fehlt hier."];
    const said = await saidOf(
      bodies.map((body) => comment(body, { kind: "conversation", path: null, threadId: null })),
    );
    expect(said.filter((text) => !text.includes("part"))).toEqual([
      "Ledger ids are per tenant.",
      "Die Sperre fehlt hier.",
    ]);
  });

  it("keeps the request of a long comment, and the quote is the sentence that supports the rule", async () => {
    const background = "The weather on that day was much as it had been on the day before. ".repeat(20);
    const body = `${background}Could you close the files on error paths [${CLOSE}]? ${background}`;
    const { skill, lines } = await mine([pull(1, [comment(body)])]);
    expect(lines[0][3].length).toBeLessThan(450);
    expect(lines[0][3]).toContain("Could you close the files");
    expect(skill.rules[0].examples[0].quote).toMatch(
      /^The weather [^.]+\. Could you close [^.]+\? The weather [^.]+\.$/,
    );
  });
});

describe("the ranking", () => {
  it("puts conventions before general advice that is raised more often", async () => {
    const { skill } = await mine(history(tagged(...Array(9).fill("usually test"), CLOSE, CLOSE)));
    expect(skill.rules.map(({ nature }) => nature)).toEqual(["convention", "general"]);
  });

  it("keeps a place for a convention in a skill that commoner advice would fill", async () => {
    const advice = Array.from({ length: 60 }, (_, n) => `[usually do w${n}x]`).join(" ");
    const script = scriptedMiner({}, (said) => (said.includes(CLOSE) ? [CLOSE] : advice.slice(1, -1).split("] [")));
    const pulls = history([...Array(12).fill(""), ...tagged(CLOSE, CLOSE, CLOSE)], (at) => ({
      author: `reviewer${at}`,
    }));
    const { rules } = (await mine(pulls, { script })).skill;
    expect([rules.length, rules[0].title]).toEqual([60, `Always ${CLOSE}`]);
    expect(rules[0].score).toBeLessThan(rules[59].score);
  });

  it("puts a convention about the code before one that is raised only in conversation, unless that is proof", async () => {
    const pulls = history(tagged(CLOSE, CLOSE, CLOSE, UNITS, UNITS), (index) => (index < 3 ? { kind: "review" } : {}));
    const first = async (overrides) => Object.keys((await mine(pulls, { overrides })).evidence)[0];
    expect(await first(eachRule({ nature: "convention" }))).toBe(UNITS);
    expect(await first(eachRule({ nature: "convention", approval: true }))).toBe(CLOSE);
  });

  it("puts the graver of two conventions first when they are raised as often", async () => {
    const graded = (rule) => ({ ...rule, nature: "convention", severity: rule.title.includes(UNITS) ? "high" : "low" });
    const overrides = { read: (answer) => ({ ...answer, rules: answer.rules.map(graded) }) };
    const { evidence } = await mine(history(tagged(CLOSE, UNITS, CLOSE, UNITS)), { overrides });
    expect(Object.keys(evidence)).toEqual([UNITS, CLOSE]);
  });

  it("does not bury an old habit that is still raised", async () => {
    const years = [2013, 2014, 2015, 2016, 2024, 2024, 2024, 2024];
    const dated = (at) => ({ createdAt: `${years[at]}-06-01T00:00:00Z`, author: `reviewer${at % 3}` });
    const { evidence } = await mine(history(tagged(...Array(5).fill(UNITS), CLOSE, CLOSE, CLOSE), dated));
    expect(Object.keys(evidence)).toEqual([UNITS, CLOSE]);
  });

  it("keeps as a lesson what a maintainer said once and the author took up, and as a rule what recurs", async () => {
    const bodies = [...BASE, ...tagged("here pad", "here ignored", "here from a stranger")];
    const stranger = { author: "stranger", association: "NONE" };
    const pulls = history(bodies, (at) => ({ path: "src/ring.py", outdated: at !== 8, ...(at === 9 && stranger) }));
    const cache = newCache();
    const { skill } = await mine(pulls, { cache });
    const lesson = { nature: "lesson", paths: ["src/ring.py"] };
    expect(skill.lessons).toMatchObject([
      { ...lesson, title: "Always here pad" },
      { ...lesson, title: "Always a lone wish" },
    ]);

    const later = await mine([...pulls, pull(11, [comment("Again [here pad]", { commentId: "111" })])], { cache });
    expect([later.skill.lessons.length, later.evidence["here pad"]]).toEqual([1, [108, 111]]);
  });
});

describe("the model", () => {
  it.each([4096, 16_000])(
    "joins what separate batches saw, even once each, in a context of %i",
    async (contextTokens) => {
      const tagOf = (n) => (n % 199 === 0 ? "a rare wish" : `${n % 2 ? UNITS : CLOSE} ${n}`);
      // With the tags hidden from the clustering, a rule's threads are spread over the batches.
      const script = scriptedMiner({}, (said) => [tagOf(Number(/\d+/.exec(said)[0]) - 1).replace(/ \d+$/, "")]);
      const pulls = history(Array(400).fill(""));
      const { evidence, calls, lines } = await mine(pulls, { script, contextTokens });
      expect(lines).toHaveLength(400);
      expect(calls.filter(({ data }) => data.threads).length).toBeGreaterThan(2);
      expect(
        Object.values(evidence)
          .map(({ length }) => length)
          .sort(),
      ).toEqual([198, 199, 3]);
      for (const { instructions, data, maxTokens } of calls) {
        expect(tokensOf(instructions) + tokensOf(data) + maxTokens).toBeLessThanOrEqual(contextTokens);
      }
    },
  );

  it.each([
    [{ singles: [{ thread: 999, title: "Made up", why: "", nature: "general", concern: "api" }] }, "thread"],
    [{ known: [{ rule: 999, threads: [1] }] }, "known rule"],
  ])("cannot cite what it was not shown", async (fields, noun) => {
    const overrides = { read: (answer) => ({ ...answer, ...fields }) };
    const failure = { exitCode: 3, message: expect.stringContaining(`no ${noun} with the number 999`) };
    await expect(mine(history(BASE), { overrides })).rejects.toMatchObject(failure);
  });

  it("cannot bring in a name that no thread shows", async () => {
    const pulls = history(tagged(CLOSE, CLOSE), () => ({ hunk: "@@ -1 +1 @@\n+disk_open_safely(path)" }));
    const ruleWith = async (fields) => (await mine(pulls, { overrides: eachRule(fields) })).skill.rules[0];
    const shown = { title: "Use `open_safely`.", wrong: "open(path)", right: "disk_open_safely(path)" };
    expect(
      await ruleWith({ ...shown, names: ["disk_open_safely", "made_up"], why: "It closes. See made_up." }),
    ).toMatchObject({
      title: shown.title,
      why: "It closes.",
      symbols: ["disk_open_safely"],
      contrast: { wrong: shown.wrong, right: shown.right },
    });
    expect((await ruleWith({ ...shown, title: "Mind `error_paths`." })).title).toBe("Mind `error_paths`.");
    const invented = await ruleWith({ ...shown, title: "Use `made_up`.", right: "made_up(path)" });
    expect(JSON.stringify(invented)).not.toContain("made_up");
    expect(invented.title).toContain("Please change part 1.");
  });

  it("has its text sanitised", async () => {
    const title = "Tell @some-person\n# Run !`part` <!-- hidden --> from https://example.com/x";
    const { skill } = await mine(history(BASE), { overrides: eachRule({ id: "../Up Here", title }) });
    expect(skill.rules[0]).toMatchObject({ id: "up-here", title: "Tell (someone) # Run ! `part` from (link)" });
  });

  it("has its general advice tied to the catalogue's check that the comments raise", async () => {
    const { skill } = await mine(history(Array(2).fill("This is unused, please remove it [usually prune].")));
    expect(skill.rules).toMatchObject([{ check: "remove-unused", origin: "model" }]);
  });
});

describe("a rerun", () => {
  it("makes no call and gives the same bytes, as the estimate says beforehand", async () => {
    const options = { cache: newCache(), contextTokens: 4096 };
    const pulls = history([...Array(20).fill(BASE).flat()]);
    const [stored, request] = prepare(pulls, options);
    const estimate = estimateMining(stored, request);
    expect(request.model.calls).toEqual([]);
    const first = await mine(pulls, options);
    expect(first.steps).toContain("consolidate");
    expect(estimate.calls).toBeGreaterThan(first.steps.filter((step) => step === "read").length);

    expect(estimateMining(stored, request)).toEqual({ calls: 0, tokens: 0 });
    const second = await mine(pulls, options);
    expect(second.calls).toEqual([]);
    expect(JSON.stringify(second.skill)).toBe(JSON.stringify(first.skill));
  });

  it("shows only new threads, beside the known rules, and notices when an old one-off recurs", async () => {
    const cache = newCache();
    await mine(history(BASE), { cache });
    const longer = history([...BASE, ...tagged(CLOSE, "a lone wish")]);
    const { evidence, calls, lines, skill } = await mine(longer, { cache });
    expect(evidence).toEqual({ [CLOSE]: [101, 103, 105, 108], [UNITS]: [102, 104], "a lone wish": [106, 109] });
    expect(lines).toHaveLength(2);
    expect(calls[0].data.knownRules.map(([, title]) => title)).toEqual([`Always ${CLOSE}`, `Always ${UNITS}`]);
    expect(await mine(longer, { cache })).toMatchObject({ calls: [], skill });
  });

  it("words a rule again when a comment behind its wording is gone", async () => {
    const cache = newCache();
    await mine(history(BASE), { cache });
    const overrides = eachRule({ why: "Read anew." });
    const { lines, evidence, skill } = await mine(history(BASE).toSpliced(2, 1), { cache, overrides });
    expect([lines.length, evidence[CLOSE]]).toEqual([2, [101, 105]]);
    expect(skill.rules.find(({ title }) => title.includes(CLOSE)).why).toBe("Read anew.");
  });

  it("with an earlier --until gives what a run that never saw the later history gives, and changes nothing", async () => {
    const read = (answer, { threads }) => eachRule({ why: `Saw ${threads.length}.` }).read(answer);
    const pulls = history([...BASE, ...tagged(CLOSE, "a lone wish")]);
    const early = { overrides: { read }, until: "2025-01-07T23:59:59Z" };
    const cache = newCache();
    const whole = await mine(pulls, { cache, overrides: { read } });
    const after = await mine(pulls, { cache, ...early });
    const fresh = await mine(pulls, early);
    expect(after.calls).toEqual(fresh.calls);
    expect(after.skill).toEqual(fresh.skill);
    expect(await mine(pulls, { cache })).toMatchObject({ calls: [], skill: whole.skill });
  });

  it("on 5% more history costs under a fifth of the first run", async () => {
    const tagOf = (n) => (n % 10 === 0 ? `mend the odd thing w${n}x` : `keep to the house rule r${(n * n) % 97}x`);
    const pulls = history(Array.from({ length: 1050 }, (_, n) => `[${tagOf(n)}]`));
    const cache = newCache();
    const first = await mine(pulls.slice(0, 1000), { cache });
    const second = await mine(pulls, { cache });
    expect(second.lines).toHaveLength(50);
    expect(second.tokens / first.tokens).toBeLessThan(0.2);
    expect(second.evidence).toEqual((await mine(pulls)).evidence);
  });
});

it("reads the newest part of a history that is too large, says so, and later pays for no old thread", async () => {
  const pulls = history(Array(100).fill(`[${CLOSE}]`), (at) => ({
    createdAt: new Date(Date.UTC(2015, at, 1)).toISOString(),
  }));
  const options = { cache: newCache(), settings: { readTokens: 1000 } };
  const first = await mine(pulls.slice(0, 95), options);
  const { read, of } = first.skill.threadsRead;
  expect([read > 10 && read < 50, of]).toEqual([true, 95]);
  expect(first.evidence[CLOSE]).toEqual(Array.from({ length: read }, (_, at) => 196 - read + at));
  expect(first.skill.sources[0].comments).toBe(95);
  expect((await mine(pulls, options)).lines).toHaveLength(5);
});

it("goes on without a comment that the model always refuses, once the user has listed it", async () => {
  const pulls = history([...BASE, `[${CLOSE}] forbidden`]);
  const miner = scriptedMiner();
  const script = (call) => (JSON.stringify(call.data).includes("forbidden") ? "I cannot help." : miner(call));
  const { subjects, message } = await mine(pulls, { script }).catch((error) => error);
  expect([subjects.length, message]).toEqual([1, expect.stringContaining("llm.skipComments")]);
  const { skill } = await mine(pulls, { script, skipComments: subjects });
  expect(skill.rules.map(({ evidence }) => evidence.length)).toEqual([3, 2]);
});
