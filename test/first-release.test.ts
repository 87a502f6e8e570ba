import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { readSkill, render, review } from "../src/index.js";
import { markdownReport } from "../src/review/report/markdown.js";
import { patchOf } from "./review/support.js";
import { scriptedMiner } from "./support/model/scripted-miner.js";
import { answerTasks } from "./support/model/scripted-model.js";
import { folder, precedent, ROOT } from "./support/run.js";
import { snapshot } from "./support/team.js";

/** What people wrote for release 0.1.0. Its stored formats are in stored-formats.test.ts. */

const [V1, MORE] = ["v1", "v1-more"].map((name) => join(ROOT, "test/fixtures", name));
const SKILL = "skills/makebelieve-review-diffusion";
const TEMPLATES = join(MORE, "templates");
const PATCH = patchOf({ "diffusion/new.py": "breakpoint()\nos.system(path)\n" });

function copyOf(fixture, files) {
  const cwd = folder();
  for (const source of [fixture, folder(files)]) cpSync(source, cwd, { recursive: true });
  return { cwd, run: (...args) => precedent(args, { cwd }) };
}

const handWritten = (fields) => ({ formatVersion: 1, name: "house", category: "all", sources: [], ...fields });
const houseRule = (detector) => ({
  id: detector.kind,
  title: `Mind the ${detector.kind}.`,
  concern: "style",
  severity: "low",
  detectors: [detector],
});

describe("templates of the first release", () => {
  it("give the SKILL.md that they gave then", () => {
    const rendered = render(readSkill(join(V1, SKILL)), { templates: TEMPLATES })["SKILL.md"];
    expect(rendered).toBe(readFileSync(join(V1, SKILL, "SKILL.md"), "utf8"));
  });

  it("still list what a review ran and did not run", async () => {
    const result = await review(PATCH, { skills: [readSkill(join(V1, SKILL))] });
    const listed = [...result.checks.ran, ...result.checks.skipped].map(({ name }) => `\n- ${name}`);
    const [theirs, ours] = [TEMPLATES, undefined].map((templates) => markdownReport(result, templates));
    expect(theirs).toContain("## Not run");
    expect(listed.filter((line) => !theirs.includes(line))).toEqual([]);
    expect(ours).not.toContain("## Not run");
  });

  it("are named when a prompt that they replace is gone, or is not asked in this mode", async () => {
    const { cwd, run } = copyOf(V1, {
      "own.yaml": "templates: own\ndb: reviews.db\nout: skills\n",
      "own/prompts/mining/restate.hbs": "Restate.",
      "own/prompts/review/rules.hbs": "Our rules. {{legend}}",
      "own/prompts/review/lenses.hbs": "Our lenses. {{legend}}",
      "a.diff": PATCH,
    });
    const reviewed = (...args) => run("review", "--diff", "a.diff", "--config", "own.yaml", "--llm", ...args);
    const { stderr } = await reviewed("handoff");
    expect(stderr).toMatch(/^warning: .*restate\.hbs is not used/m);
    expect(stderr).toMatch(/rules\.hbs is used only in self and deep/);
    expect(stderr).not.toMatch(/lenses\.hbs is/);
    expect(Object.values(snapshot(join(cwd, ".precedent/handoff"))).join()).toContain("Our lenses. In `diff`");
    expect((await reviewed("handoff", "--mode", "self")).stderr).not.toContain("rules.hbs");
  });
});

it("the library takes a skill that has no lessons", async () => {
  const skill = JSON.parse(readFileSync(join(V1, SKILL, "rules.json"), "utf8"));
  expect(skill.lessons).toBeUndefined();
  expect(render(skill)["SKILL.md"]).toBe(render(readSkill(join(V1, SKILL)))["SKILL.md"]);
  expect((await review(PATCH, { skills: [skill] })).findings).toMatchObject([{ ruleId: "no-breakpoint" }]);
});

it("a hand-written rules.json may use every kind of detector", async () => {
  const rules = [
    { kind: "added-line", pattern: "breakpoint\\(", paths: ["*.py"], fix: "Remove it." },
    { kind: "call", callee: "os\\.system" },
    { kind: "added-file", paths: ["**/new.py"] },
    { kind: "missing-evidence", expect: "benchmark", paths: ["diffusion/**"] },
    { kind: "missing-change", expect: ["docs/**"], paths: ["diffusion/**"] },
  ].map(houseRule);
  const skills = [readSkill(folder({ "rules.json": JSON.stringify(handWritten({ rules })) }))];
  const { findings } = await review(PATCH, { skills, description: "A new file." });
  expect(findings.map(({ ruleId }) => ruleId).sort()).toEqual(rules.map(({ id }) => id).sort());
});

it("with categories listed, refresh takes every mined skill and leaves hand-written ones alone", async () => {
  const rules = [houseRule({ kind: "added-line", pattern: "x" })];
  const sources = [{ repo: "imaginary_org/makebelieve", pulls: 1, comments: 1 }];
  const house = {
    "skills/house/rules.json": JSON.stringify(handWritten({ rules })),
    "skills/yard/rules.json": JSON.stringify(handWritten({ name: "yard", rules, sources })),
  };
  const config = readFileSync(join(V1, "precedent.config.yaml"), "utf8").replace("[diffusion]", "[all]");
  const { cwd, run } = copyOf(V1, { ...house, "precedent.config.yaml": config });
  const result = await run("refresh", "--offline", "--json");
  expect(result.code).toBe(0);
  expect(result.json().skills.map(({ name }) => name)).toEqual([
    "makebelieve-review-all",
    "makebelieve-review-diffusion",
  ]);
  expect(snapshot(cwd)).toMatchObject(house);
  expect((await run("refresh", "--offline", "--check")).code).toBe(0);
});

it("a skill that its model pipeline mined keeps its ids and decisions under today's", async () => {
  const { cwd, run } = copyOf(MORE);
  await run("import", "history.jsonl");
  const refresh = () => run("refresh", "--offline", "--out", "skills", "--llm", "handoff", "--model", "scripted");
  const renamed = (answer) => ({ ...answer, rules: answer.rules.map((rule) => ({ ...rule, id: `new ${rule.id}` })) });
  let result = await refresh();
  expect(result.code).toBe(3);
  while (answerTasks(join(cwd, ".precedent/handoff"), scriptedMiner({ read: renamed })) > 0) result = await refresh();
  expect(result.code).toBe(0);

  const { rules, setAside } = readSkill(join(cwd, "skills/widgets-review-all"));
  expect(Object.fromEntries(rules.map(({ id, nature, severity }) => [id, `${nature} ${severity}`]))).toEqual({
    "close-files-on-error-paths": "convention medium",
    "name-every-thread": "convention high",
  });
  expect(setAside).toContainEqual(expect.objectContaining({ status: "rejected", reason: "The cache is gone." }));
});
