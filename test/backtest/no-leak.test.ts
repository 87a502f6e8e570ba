import { describe, expect, it } from "vitest";
import { miningSettings } from "../../src/config/mining-settings.js";
import { resolveCategory } from "../../src/config/resolve-category.js";
import { mineSkill } from "../../src/mining/mine-skill.js";
import { storedAnswers } from "../../src/store/answers.js";
import { storedHistory } from "../../src/store/stored-history.js";
import { comment, pull, REPO, storeOf } from "../support/history.js";
import { scriptedMiner } from "../support/model/scripted-miner.js";
import { scriptedModel } from "../support/model/scripted-model.js";
import { AREAS, areaPull, areaPulls, backtestOf, dayOf } from "./support.js";

const split = dayOf(19);
const AFTER = dayOf(30);
const late = (body, fields = {}) => comment(body, { createdAt: AFTER, ...fields });
const eachPast = (change) => areaPulls(1, 18).map(change);
const eachComment = (fields) =>
  eachPast((old) => ({ ...old, comments: old.comments.map((c) => ({ ...c, ...fields })) }));
const rulesOf = async (pulls, request = {}) => (await backtestOf(pulls, { split, ...request })).rules;
const baseline = await rulesOf(areaPulls(1, 24));

describe("a different future gives the same rules", () => {
  const secure = "Please validate this input before using it in the loader, near step one.";
  const futures = {
    "other pulls, with other words and reviewers": [
      ...areaPulls(1, 18),
      ...Array.from({ length: 12 }, (_, n) =>
        pull(19 + n, [comment(secure, { author: "reviewer-1" })], { title: "loader step" }),
      ),
    ],
    "no future at all": areaPulls(1, 18),
    "late comments on earlier pulls": eachPast(({ number }) => areaPull(number, [late(secure)], { updatedAt: AFTER })),
    "late outcomes of earlier threads": eachPast(({ number }) => {
      const thread = String(1000 + number);
      return areaPull(number, [late("Done, thanks.", { author: "contributor", threadId: thread, replyTo: thread })]);
    }),
    "threads resolved, comments hidden and people promoted, at an unknown time": eachComment({
      resolved: true,
      outdated: true,
      minimized: "spam",
      association: "NONE",
    }),
    "a pull that was open at the split": [
      ...areaPulls(1, 18),
      areaPull(25, [comment(AREAS[0].ask, { createdAt: dayOf(3) })], { createdAt: dayOf(2) }),
    ],
  };

  it("from a past that has some", () => {
    expect(baseline.map(({ check }) => check)).toEqual(expect.arrayContaining(AREAS.map(({ check }) => check)));
  });

  it.each(Object.entries(futures))("with %s", async (_name, pulls) => {
    expect(await rulesOf(pulls)).toEqual(baseline);
  });

  it("with an earlier comment that was edited later, whatever it says now", async () => {
    const edited = (body) => eachPast(({ number }) => areaPull(number, [comment(body, { updatedAt: AFTER })]));
    expect(await rulesOf(edited(secure))).toEqual(baseline);
  });

  it("with late comments that would draw earlier pulls into a category", async () => {
    const category = resolveCategory("zebra");
    const history = (extra) =>
      eachPast(({ number }) => areaPull(number, extra(), number > 9 ? { title: "Zebra" } : { files: null }));
    const mentions = () => [
      late("About the zebra.", { path: "zebra/a.py" }),
      late("The zebra again.", { path: "zebra/b.py" }),
    ];
    const rules = await rulesOf(
      history(() => []),
      { category },
    );
    expect(rules).not.toEqual([]);
    expect(await rulesOf(history(mentions), { category })).toEqual(rules);
  });

  it("with a model's answers in the cache that were given in sight of the future", async () => {
    const tagged = (n, tag) => pull(n, [comment(`Please see to this in step ${n} [${tag}]`, { commentId: String(n) })]);
    const past = [1, 2, 3, 4, 5, 6].map((n) => tagged(n, n === 6 ? "lock the queue" : "close files"));
    const pulls = [...past, ...[20, 21, 22].map((n) => tagged(n, "lock the queue"))];
    const modelOn = (store, script) => scriptedModel(script, { cache: storedAnswers(store) });
    const rulesWith = (store) => rulesOf(store, { model: modelOn(store, scriptedMiner()) });

    const used = storeOf(pulls);
    const hindsight = scriptedMiner({
      read: (answer) => JSON.parse(JSON.stringify(answer).replaceAll("Always", "In hindsight")),
    });
    const { skill } = await mineSkill(storedHistory(used, [REPO]), {
      name: "all",
      category: resolveCategory("all"),
      settings: miningSettings.parse({}),
      model: modelOn(used, hindsight),
    });
    expect(skill.rules.map(({ title }) => title)).toContainEqual(expect.stringContaining("In hindsight close files"));

    const fresh = await rulesWith(storeOf(pulls));
    expect(fresh.map(({ title }) => title)).toEqual([expect.stringContaining("Always close files")]);
    expect(await rulesWith(used)).toEqual(fresh);
  });
});

it("gives other rules for another past", async () => {
  expect(await rulesOf(areaPulls(2, 24))).not.toEqual(baseline);
});
