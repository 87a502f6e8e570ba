import { describe, expect, it } from "vitest";
import { learnTriggers } from "../../../src/mining/learn-triggers.js";
import { anticipateRules } from "../../../src/review/precedents/anticipate-rules.js";
import { ruleSchema } from "../../../src/skill/skill-schema.js";
import { pull } from "../../support/history.js";

const range = (from, count, fields) => Array.from({ length: count }, (_, n) => pull(from + n, [], fields));
const ruleOn = (id, pulls, fields = {}) =>
  ruleSchema.parse({
    id,
    title: id,
    concern: "correctness",
    severity: "medium",
    pullCount: pulls.length,
    evidence: pulls.map(({ repo, number, url }) => ({ repo, pull: number, commentId: String(number), url })),
    ...fields,
  });
const order = (rules, title, path, code = "") =>
  anticipateRules(rules, { title, files: path ? [{ path, code }] : [] }).map(({ rule }) => rule.id);

describe("anticipating rules", () => {
  const general = range(1, 16, { title: "Tidy", files: ["app/main.py"] });
  const kernels = range(21, 10, { title: "Tidy", files: ["kernels/blur.cu"] });
  const speed = range(41, 9, { title: "Quicker start", files: ["app/main.py"] });
  const unlearnt = [ruleOn("general", general), ruleOn("bounds", kernels), ruleOn("timings", speed)];
  const rules = learnTriggers(unlearnt, [...general, ...kernels, ...speed]);

  it("puts first the rule that is raised in such files, or under such titles", () => {
    expect(order(rules, "Tidy", "app/main.py")[0]).toBe("general");
    expect(order(rules, "Tidy", "kernels/sharpen.cu")[0]).toBe("bounds");
    expect(order(rules, "Quicker start, again", "app/main.py")[0]).toBe("timings");
  });

  it("goes by frequency when it knows nothing of the change, or the rules have no triggers", () => {
    expect(order(rules, null)).toEqual(["general", "bounds", "timings"]);
    expect(order(unlearnt, "Tidy", "kernels/sharpen.cu")).toEqual(["general", "bounds", "timings"]);
  });

  it("learns nothing from a trait of one or two pulls", () => {
    const rare = range(61, 2, { title: "Zebra", files: ["app/main.py"] });
    const [, learnt] = learnTriggers([unlearnt[0], ruleOn("rare", rare)], [...general, ...rare]);
    expect(learnt.triggers).not.toHaveProperty("word:zebra");
  });

  it("learns nothing where rules are raised regardless of the change", () => {
    const pulls = Array.from({ length: 100 }, (_, n) =>
      pull(n + 1, [], { title: "Tidy", files: [`area${n % 7}/a.py`] }),
    );
    const even = [0, 1, 2].map((rest) =>
      ruleOn(
        `rule-${rest}`,
        pulls.filter(({ number }) => number % 3 === rest),
      ),
    );
    expect(learnTriggers(even, pulls).map(({ triggers }) => triggers)).toEqual([{}, {}, {}]);
  });

  it("survives the trip through rules.json", () => {
    expect(JSON.parse(JSON.stringify(rules)).map((rule) => ruleSchema.parse(rule))).toEqual(rules);
  });

  it("lifts a rule when the code uses what its reviewers named", () => {
    const named = [ruleOn("first", kernels), ruleOn("second", speed, { symbols: ["pool.drain()"] })];
    expect(order(named, null, "a.py", "pool.drain(now)")[0]).toBe("second");
    expect(order(named, null, "a.py", "pool.drained")[0]).toBe("first");
  });
});
