import { expect, test } from "vitest";
import { folder, precedent } from "../support/run.js";
import { skill } from "../support/skill.js";

test("a user's detector is added, tried and scanned for", async () => {
  const cwd = folder({
    "s/rules.json": JSON.stringify(skill([])),
    "code/a.py": "# leak(0)\nleak(1)\nrun(1)\nrun(2)\nrun(3)\nleak(2)  # precedent-ignore: no-leak\n",
  });
  const rules = (...args) => precedent(["rules", ...args, "--skill", "s"], { cwd });
  const add = (id, pattern, ...more) =>
    rules("add", "A rule.", "--id", id, "--language", "py", "--syntax", pattern, ...more);
  expect(await add("bad", "leak((")).toMatchObject({ code: 2, stderr: expect.stringContaining("--syntax") });
  expect(await add("no-leak", "leak($A)", "--fix", "keep($A)")).toMatchObject({ code: 0 });
  await add("no-run", "run($A)");

  const scanned = await rules("scan", "no-leak", "--checkout", "code", "--json");
  expect(scanned.json()).toMatchObject([{ ruleId: "no-leak", path: "a.py", line: 2, suggestion: "keep(1)" }]);
  const tested = await rules("test", "--checkout", "code");
  expect(tested.code).toBe(1);
  expect(tested.stdout).toMatch(/passed {2}no-leak.*\n.*\n\n[\s\S]*1 of 2 detectors passed/);
  expect((await rules("test", "no-leak", "--checkout", "code")).stdout).toContain("fires on a.py:2");
  expect(tested.stdout).toMatch(/FAILED {2}no-run[\s\S]*fires on a\.py:5: run\(3\)/);
});
