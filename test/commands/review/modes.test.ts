import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repository } from "../../review/gates/repository.js";
import { AFTER, BEFORE, found, idsOf, script } from "../../review/model/support.js";
import { answerTasks } from "../../support/model/scripted-model.js";
import { folder, precedent, start } from "../../support/run.js";

const review = ({ root }, ...args) => precedent(["review", "--base", "main", "--json", ...args], { cwd: root });

/** Runs a review through handoff to its end. Gives each run's result, and the tasks that were answered. */
async function handOff(repo, behaviour, ...args) {
  const [runs, tasks, answer] = [[], [], script(behaviour)];
  do runs.push(await review(repo, "--llm", "handoff", ...args));
  while (answerTasks(join(repo.root, ".precedent/handoff"), (task) => tasks.push(task) && answer(task)) > 0);
  return { runs, tasks, last: runs.at(-1) };
}

test("handoff is incomplete until its last answer, and looks things up at the pinned commit", async () => {
  const repo = repository(BEFORE, AFTER);
  repo.write({ "shop/view.py": "uncommitted\n", "notes.txt": "untracked total(\n" });
  const requests = {
    reads: ["shop/view.py", "notes.txt"].map((path) => ({ path, fromLine: 1 })),
    searches: ["total("],
  };
  const override = ({ name }) => (name === "review-lenses" ? requests : {});
  const { runs, tasks, last } = await handOff(repo, { findings: [found()], override }, "--fail-on", "high");

  expect(runs.map(({ code }) => code)).toEqual([3, 3, 1]);
  expect(runs[0].json()).toMatchObject({ complete: false, findings: [] });
  expect(tasks).toHaveLength(2);
  expect(tasks.at(-1).data.lookedUp).toContain("shop/view.py:3| print(total([]))");
  expect(tasks.at(-1).data.lookedUp.join()).not.toMatch(/uncommitted|untracked/);
  expect(last.json()).toMatchObject({ complete: true, findings: [{ path: "shop/cart.py", line: 2 }] });
});

test("self shows the model uncommitted work, but no ignored file and nothing behind a link", async () => {
  const repo = repository({ ...BEFORE, ".gitignore": ".env\n" }, {});
  repo.write({ ...AFTER, "AGENTS.md": "Keep money in cents.\n", ".env": "PRIVATE\n" });
  symlinkSync(join(folder({ "outside.txt": "PRIVATE\n" }), "outside.txt"), join(repo.root, "link.txt"));
  const requests = { reads: [".env", "link.txt"].map((path) => ({ path, fromLine: 1 })), searches: ["PRIV"] };
  const override = ({ name, data }) => (name === "review-rules" && !data.lookedUp ? requests : {});
  const { tasks, last } = await handOff(repo, { override }, "--mode", "self");

  expect(last.code).toBe(0);
  expect(tasks.at(-1).data.subjects).toContain("Keep money in cents.");
  expect(tasks.at(-1).data.diff).toContain("+2|     return sum(items) / len(items)");
  expect(tasks.at(-1).data.lookedUp).toContain("[no match]");
  expect(JSON.stringify(tasks)).not.toContain("PRIVATE");
});

test("gates and lenses are the base's, whatever the change makes of them, and a failed gate stops nothing", async () => {
  const files = (word) => ({
    "precedent.config.yaml": `review:\n  lenses: own.yaml\n  gates:\n    - name: tests\n      run: echo ${word}; false\n`,
    "own.yaml": `title: Own\nmodes: deep\nasks: ${word}\n`,
  });
  const repo = repository(files("trusted"), files("planted"));
  const { tasks, last } = await handOff(repo, {}, "--mode", "deep", "--lens", "own");
  expect(last.json()).toMatchObject({ complete: true, findings: [{ evidence: "trusted", blocking: true }] });
  expect(tasks.find(({ data }) => idsOf(data.subjects).includes("own")).data.subjects).toContain("trusted");
});

test("with no model, deep runs its gates and standard runs checks only on request", async () => {
  const commands = "\n    - { name: lint, run: 'false', paths: '*.py' }";
  const repo = repository(
    { ...BEFORE, "precedent.config.yaml": `review:\n  gates:${commands}\n  checks:${commands}\n` },
    AFTER,
  );
  const failed = async (...args) => (await review(repo, ...args)).json().findings.map(({ ruleId }) => ruleId);
  expect(await failed()).toEqual([]);
  expect(await failed("--checks")).toEqual(["check/lint"]);
  expect(await failed("--mode", "deep")).toEqual(["gate/lint"]);
  expect(await failed("--mode", "deep", "--no-gates")).toEqual([]);
});

test("an interrupt removes the copy", async () => {
  const marks = folder();
  const config = `review:\n  gates:\n    - name: slow\n      run: ln -s "$PWD" '${marks}/copy'; sleep 600\n`;
  const repo = repository({ ...BEFORE, "precedent.config.yaml": config }, AFTER);
  const { child, done } = start(["review", "--base", "main", "--gates"], { cwd: repo.root });
  await expect.poll(() => existsSync(join(marks, "copy")), { timeout: 60_000 }).toBe(true);
  child.kill("SIGINT");
  expect((await done).code).not.toBe(0);
  expect(existsSync(join(marks, "copy"))).toBe(false);
});

test("an option for the model is refused without one", async () => {
  expect(await review(repository(BEFORE, AFTER), "--lens", "security")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("Add --llm"),
  });
});
