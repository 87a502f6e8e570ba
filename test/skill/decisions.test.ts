import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { readsFile } from "../../src/detect/run-detector.js";
import { rulesAnswer } from "../../src/query/mcp/answer-tools.js";
import { orders } from "../../src/skill/curation/make-decisions.js";
import { silencer } from "../../src/skill/curation/silence.js";
import { project } from "../support/curate.js";
import { gitIn } from "../support/git.js";
import { comment, pull, storeOf } from "../support/history.js";
import { folder, precedent } from "../support/run.js";
import { rule, skill } from "../support/skill.js";
import { snapshot } from "../support/team.js";

const both = () => ({ all: [rule("alpha"), rule("beta")], bugfix: [rule("alpha"), rule("gamma")] });
const lesson = rule("buffer", [9], { nature: "lesson", paths: ["src/buffer.py"] });

describe("the reach of a decision", () => {
  it("is every skill, later ones too, where several have the rule", async () => {
    const { decide, idsOf, mine, out } = await project(both());
    await decide([orders.reject("alpha"), orders.reject("gamma")]);
    await mine("video", [rule("alpha"), rule("gamma")]);
    expect(["all", "bugfix", "video"].map(idsOf)).toEqual([["beta"], [], ["gamma"]]);
    expect(readFileSync(join(out, "curation.yaml"), "utf8")).not.toContain("gamma");
    expect((await decide([])).warnings).toEqual([]);
    writeFileSync(join(out, "curation.yaml"), "reject: [alhpa, beta]\n");
    expect((await decide([])).warnings).toEqual([expect.stringContaining("rejects alhpa, which is not a rule")]);
  });

  it("lets one skill make an exception, until the next decision for all", async () => {
    const { decide, idsOf } = await project(both());
    await decide(orders.reject("alpha"));
    await decide(orders.accept("alpha"), { skill: "bugfix" });
    expect(["all", "bugfix"].map(idsOf)).toEqual([["beta"], ["alpha", "gamma"]]);
    await expect(decide(orders.reset("alpha"), { skill: "all" })).rejects.toThrow("Leave out --skill");
    await decide(orders.reject("alpha"));
    expect(idsOf("bugfix")).toEqual(["gamma"]);
    await decide(orders.reset("alpha"));
    expect(["all", "bugfix"].map((name) => idsOf(name)[0])).toEqual(["alpha", "alpha"]);
  });

  it("is the same for a rule of the team's own, which only a reset deletes", async () => {
    const { decide, idsOf, skillOf } = await project(both());
    await decide(orders.add({ title: "Ours." }, "ours"));
    await decide(orders.reject("ours"));
    expect(skillOf("all").setAside).toMatchObject([{ status: "rejected", rule: { id: "ours" } }]);
    await decide(orders.accept("ours"), { skill: "bugfix" });
    expect(["all", "bugfix"].map(idsOf)).toEqual([
      ["alpha", "beta"],
      ["ours", "alpha", "gamma"],
    ]);
    expect((await decide(orders.reset("ours"))).warnings).toEqual([expect.stringContaining("resetting it deletes it")]);
    expect(["all", "bugfix"].map(skillOf)).toMatchObject(Array(2).fill({ rules: { length: 2 }, setAside: [] }));
  });

  it("rewords a rule in every skill, over an earlier wording in one", async () => {
    const { decide, skillOf } = await project(both());
    await decide(orders.edit("alpha", { title: "Old.", severity: "high" }), { skill: "bugfix" });
    await decide(orders.edit("alpha", { title: "New." }));
    expect(["all", "bugfix"].map((name) => skillOf(name).rules[0])).toMatchObject([
      { title: "New.", severity: "medium" },
      { title: "New.", severity: "high" },
    ]);
  });

  it("crosses repositories through a shared file, and misses it aloud", async () => {
    const shared = join(folder({ "decisions.yaml": "# Ours.\n" }), "decisions.yaml");
    const files = { "generated-skills/curation.yaml": `extends: ${JSON.stringify(shared)}\n` };
    const [one, other] = [await project(both(), { files }), await project(both(), { files })];
    await one.decide(orders.reject("beta"), { shared: true });
    await other.apply();
    expect(other.idsOf("all")).toEqual(["alpha"]);
    writeFileSync(join(other.out, "curation.yaml"), "extends: gone.yaml\n");
    await expect(other.apply()).rejects.toThrow(/extends .*gone\.yaml, which does not exist/);
  });
});

describe("a list of decisions", () => {
  const apply = (out, list) =>
    precedent(["rules", "apply", "-", "--skill", out], { cwd: folder(), input: JSON.stringify(list) });

  it("is applied from any folder, whole or not at all", async () => {
    const { out, decide, idsOf, skillOf } = await project(both());
    await decide(orders.reject("gamma"));
    const list = [
      { verb: "reject", id: "alpha", skill: "widgets-review-all", reason: "Noise." },
      { verb: "accept", id: "gamma", skill: "bugfix" },
      { verb: "edit", id: "beta", title: "Say it's so." },
    ];
    const before = snapshot(out);
    const refused = await apply(out, [...list, { verb: "reject", id: "gama" }]);
    expect([refused.code, snapshot(out)]).toEqual([2, before]);
    expect((await apply(out, list)).code).toBe(0);
    expect(skillOf("all").rules).toMatchObject([{ id: "beta", title: "Say it's so." }]);
    expect(idsOf("bugfix")).toEqual(["alpha", "gamma"]);
  });
});

describe("what a review prints", () => {
  const companions = [{ when: "src/**", expect: "tests/**", what: "a test" }];
  const addTests = rule("add-tests", [1, 2], {
    concern: "tests",
    detectors: [{ kind: "missing-change", paths: ["src/**"], expect: ["tests/**"] }],
  });

  it.each([
    "similar-feedback",
    "companion/tests/**",
    "lens/Performance",
    "security/torch-load",
    "protected-path",
    "waiver",
    "buffer",
  ])("can be rejected and restored: %s", async (id) => {
    const { decide, skillOf } = await project({ all: [rule("alpha")] }, { companions, lessons: [lesson] });
    const isSilent = () => silencer([skillOf("all")])({ ruleId: id });
    await decide(orders.reject(id));
    expect(isSilent()).toBe(true);
    expect((await decide(orders.accept(id))).warnings).toEqual([]);
    expect(isSilent()).toBe(false);
  });

  it.each(["lens/perfomance", "companion/docs/**", "similar-feedbak", "gate/unit", "guide/AGENTS.md"])(
    "is not %s",
    async (id) => {
      const { decide, out } = await project({ all: [rule("alpha")] }, { companions });
      await expect(decide(orders.reject(id))).rejects.toThrow(id);
      expect(existsSync(join(out, "curation.yaml"))).toBe(false);
    },
  );

  it("does not bring a rejected rule back under another id", async () => {
    const twin = rule("cover-new-code", [1, 2], { topic: "add-tests", concern: "tests" });
    const skills = { bugfix: [addTests, rule("absorbed", [5, 6]), rule("alpha")], all: [twin, rule("alpha")] };
    const { decide, skillOf, idsOf } = await project(skills, { companions });
    await decide([orders.merge("add-tests", ["absorbed"]), orders.reject("add-tests")], { skill: "bugfix" });
    expect(idsOf("bugfix")).toEqual(["alpha"]);
    const isSilent = silencer([skillOf("bugfix"), skillOf("all")]);
    expect(["companion/tests/**", "cover-new-code", "alpha"].map((ruleId) => isSilent({ ruleId }))).toEqual([
      true,
      true,
      false,
    ]);
    const recalled = (url) => isSilent({ ruleId: "similar-feedback", precedents: [url] });
    expect([addTests.evidence[0].url, "https://example.invalid/1"].map(recalled)).toEqual([true, false]);
  });

  it("obeys every layer in the version from before the change", async () => {
    const noisy = (id) => rule(id, [1, 2], { detectors: [{ kind: "added-line", pattern: `${id}\\(` }] });
    const files = { "generated-skills/curation.yaml": "extends: ../team.yaml\n", "team.yaml": "reject: one\n" };
    const rules = ["one", "two", "three"].map(noisy);
    const { cwd, decide } = await project({ all: rules, bugfix: rules }, { files, routing: { paths: ["src/**"] } });
    await decide(orders.reject("two"), { skill: "bugfix" });
    const { git, commit } = gitIn(cwd);
    commit();
    git("checkout", "-qb", "change");
    writeFileSync(join(cwd, "team.yaml"), "reject: three\n");
    mkdirSync(join(cwd, "src"));
    writeFileSync(join(cwd, "src/a.py"), "one()\ntwo()\nthree()\n");
    commit();
    const { findings } = (await precedent(["review", "--base", "main", "--json"], { cwd })).json();
    expect(findings.map(({ ruleId }) => ruleId)).toEqual(["three"]);
  });
});

describe("one comment", () => {
  const plain = rule("alpha", [1, 2, 3, 4]);
  const examples = plain.evidence.slice(0, 2).map((entry) => ({ ...entry, quote: `Words of pull ${entry.pull}.` }));
  const alpha = { ...plain, examples, why: "From the reviews: “Words of pull 1.” “Words of pull 2.”" };
  const skills = () => ({ all: [alpha, rule("beta", [5, 6, 7])] });

  it("is dropped from the counts, the rank and the quotes, also after mining", async () => {
    const { decide, skillOf, dirOf, mine } = await project(skills());
    await decide(orders.drop("alpha", [plain.evidence[0].url, "alpha-3"]));
    expect((await mine("all", skills().all)).status).toBe("unchanged");
    expect(skillOf("all").rules).toMatchObject([{ id: "beta" }, { id: "alpha", pullCount: 2, score: 2 }]);
    expect(snapshot(dirOf("all"))["references/common-issues.md"]).not.toContain("Words of pull 1");
    await expect(decide(orders.drop("alpha", ["beta-5"]))).rejects.toThrow("is not a comment in the evidence of alpha");
    await decide(orders.reset("alpha"));
    expect(skillOf("all").rules[0]).toMatchObject({ id: "alpha", pullCount: 4, why: alpha.why });
  });

  it("is pinned with its words, from the database where the skill lacks them", async () => {
    const { cwd, decide, skillOf, mine } = await project(skills());
    await expect(decide(orders.pin("alpha", "alpha-4", () => undefined))).rejects.toThrow("--quote");
    storeOf(
      [pull(4, [comment("Please close the handle.", { commentId: "alpha-4" })])],
      join(cwd, "data/reviews.db"),
    ).close();
    expect((await precedent(["rules", "pin", "alpha", "alpha-4"], { cwd })).stderr).toBe("");
    await mine("all", skills().all);
    expect(skillOf("all").rules[0].examples.map(({ quote }) => quote)).toEqual([
      "Please close the handle.",
      ...examples.map(({ quote }) => quote),
    ]);
  });
});

it("lists each rule's nature, and the unwritten conventions alone", async () => {
  const { cwd, dirOf, skillOf } = await project({ all: [rule("alpha"), rule("beta")] }, { lessons: [lesson] });
  const skill = skillOf("all");
  skill.rules = skill.rules.map((each, index) => ({ ...each, statedIn: index === 0 ? ["AGENTS.md"] : [] }));
  writeFileSync(join(dirOf("all"), "rules.json"), JSON.stringify(skill));
  const list = async (...flags) =>
    (await precedent(["rules", "list", "--json", ...flags], { cwd })).json().map(({ id, nature }) => `${id} ${nature}`);
  expect(await list()).toEqual(["alpha convention", "beta convention", "buffer lesson"]);
  expect(await list("--unwritten")).toEqual(["beta convention"]);
});

describe("the paths that the team gives a rule", () => {
  const FILES = ["lib/a.c", "lib/a.md", "src/a.c", "src/a.md", "src/gen/a.c"];
  const reach = ({ detectors }) => detectors.map((detector) => FILES.filter((path) => readsFile(detector, path)));
  const flagging = (...paths) => ({ kind: "added-line", pattern: "x", paths });

  it("confine its mined detectors and never widen them", async () => {
    const mined = rule("alpha", [1, 2], { paths: ["lib"], detectors: [flagging(), flagging("*.c")] });
    const { decide, skillOf } = await project({ all: [mined] });
    await decide(orders.edit("alpha", { severity: "high" }));
    expect(reach(skillOf("all").rules[0])).toEqual([FILES, ["lib/a.c", "src/a.c", "src/gen/a.c"]]);
    await decide(orders.edit("alpha", { paths: ["src", "!src/gen"] }));
    expect(reach(skillOf("all").rules[0])).toEqual([["src/a.c", "src/a.md"], ["src/a.c"]]);
  });

  it("move the detector of its own rule with them", async () => {
    const { decide, skillOf } = await project({ all: [] });
    await decide(orders.add({ title: "No x.", paths: ["src"], detectors: [flagging("src")] }, "own"));
    await decide(orders.edit("own", { paths: ["lib"] }));
    expect(reach(skillOf("all").rules[0])).toEqual([["lib/a.c", "lib/a.md"]]);
  });
});

it("decides on a hand-written rule whose id has capitals", async () => {
  const { decide, idsOf, skillOf } = await project({ all: [rule("No_Todo"), rule("PY001"), rule("PY002")] });
  expect((await decide(orders.reject("No_Todo"))).warnings).toEqual([]);
  await decide([orders.edit("py001", { severity: "low" }), orders.merge("PY001", ["PY002"])]);
  expect(skillOf("all").rules).toMatchObject([{ id: "PY001", severity: "low" }]);
  await decide([orders.accept("No_Todo"), orders.reset("PY001")]);
  expect(idsOf("all")).toEqual(["No_Todo", "PY001", "PY002"]);
});

it("exports a hand-written rules.json as a skill that an agent can load", async () => {
  const files = { "generated-skills/own/rules.json": JSON.stringify(skill([rule("alpha")], { name: "own" })) };
  const { cwd, exportTo } = await project({}, { files });
  exportTo(["claude"]);
  expect(readFileSync(join(cwd, ".claude/skills/own/SKILL.md"), "utf8")).toContain("Check alpha.");
  expect(exportTo(["claude"])).toEqual([]);
});

it("keeps a rule that one skill rejects out of what MCP says of a path, as out of a review", async () => {
  const { decide, skillOf } = await project(both());
  await decide(orders.reject("alpha"), { skill: "bugfix" });
  const { rules } = rulesAnswer(["all", "bugfix"].map(skillOf), ["a.py"], undefined, 10);
  expect(rules.map(({ id }) => id).sort()).toEqual(["beta", "gamma"]);
});
