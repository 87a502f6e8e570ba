import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { allAnswers } from "../../src/llm/failures.js";
import { ANSWER, capitals, inCapitals, modelOn, question, TEN_A_BATCH, wordsUpTo } from "../support/model/questions.js";
import { answerTasks, dataOf } from "../support/model/scripted-model.js";
import { folder, ROOT } from "../support/run.js";

const open = (handoffDir, setup) => modelOn({ backend: "handoff", handoffDir }, {}, setup);
const answerFile = (task) => task.replace(".task.md", ".answer.json");
const pendingOf = (promise) => promise.then(expect.unreachable, (error) => error.tasks);

it("writes all of a stage's tasks at once, and goes on to the next stage when they are answered", async () => {
  const dir = folder();
  const run = async () => {
    const model = await open(dir);
    const answers = await allAnswers(["a", "b", "c"].map((text) => model.ask(question(text))));
    return model.ask(question(`after ${answers.length}`));
  };
  await expect(run()).rejects.toMatchObject({ exitCode: 3, message: expect.stringContaining("3 handoff tasks") });
  expect(answerTasks(dir, () => ANSWER)).toBe(3);
  await expect(run()).rejects.toThrow("1 handoff task awaits");
  expect(answerTasks(dir, () => ANSWER)).toBe(1);
  expect(await run()).toEqual(ANSWER);
});

it("writes a task that needs nothing else", async () => {
  const model = await open(folder());
  const [task] = await pendingOf(model.ask(question("the material")));
  const text = readFileSync(task, "utf8");
  for (const part of [
    answerFile(task),
    "What follows has three parts",
    '"required":["verdict","count"]',
    "the material",
  ]) {
    expect(text).toContain(part);
  }
  expect(model.notes).toEqual([`task: ${task}`]);
});

it("explains a bad answer, and leaves it to be mended", async () => {
  const dir = folder();
  const [task] = await pendingOf((await open(dir)).ask(question()));
  writeFileSync(answerFile(task), '{"verdict":"perhaps","count":2}');
  const model = await open(dir);
  expect(await pendingOf(model.ask(question()))).toEqual([task]);
  expect(model.notes[1]).toMatch(/Mend .*answer\.json: .*verdict: /);
  expect(readFileSync(task, "utf8")).toMatch(/rejected: .*verdict: /);
  expect(readFileSync(answerFile(task), "utf8")).toContain("perhaps");
});

it("keeps the other tasks as they are while some are answered", async () => {
  const model = await open(folder(), TEN_A_BATCH);
  const tasks = await pendingOf(model.survey(capitals(wordsUpTo(30))));
  writeFileSync(answerFile(tasks[1]), JSON.stringify(inCapitals({ data: dataOf(readFileSync(tasks[1], "utf8")) })));
  expect(await pendingOf(model.survey(capitals(wordsUpTo(30))))).toEqual([tasks[0], tasks[2]]);
  expect(model.recall(capitals(wordsUpTo(30))).filter(Boolean)).toEqual([]);
});

it.each([
  ["UTF-8 with a byte order mark", (text) => `\ufeff${text}`],
  ["UTF-16, as PowerShell writes it", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["a fence and CRLF", (text) => `\`\`\`json\r\n${text.replaceAll("\n", "\r\n")}\r\n\`\`\`\r\n`],
])("reads an answer saved with %s", async (_, save) => {
  const dir = folder();
  const [task] = await pendingOf((await open(dir)).ask(question()));
  writeFileSync(answerFile(task), save(JSON.stringify(ANSWER, null, 2)));
  expect(await (await open(dir)).ask(question())).toEqual(ANSWER);
});

it("keeps its files out of git, and refuses answers that came with a commit", async () => {
  const repo = folder();
  const git = (...args) => execFileSync("git", args, { cwd: repo, encoding: "utf8" });
  git("init", "-q");
  const dir = join(repo, ".precedent", "handoff");
  await pendingOf((await open(dir)).ask(question()));
  answerTasks(dir, () => ANSWER);
  expect(git("status", "--porcelain")).toBe("");
  git("add", "--force", ".");
  await expect(open(dir)).rejects.toMatchObject({ exitCode: 2, message: expect.stringContaining("tracked by git") });
});

it("ships a skill whose front matter an agent can read", () => {
  const [before, frontMatter] = readFileSync(join(ROOT, "skills/precedent-handoff/SKILL.md"), "utf8").split(/^---$/m);
  expect(before).toBe("");
  expect(parse(frontMatter)).toEqual({ name: "precedent-handoff", description: expect.stringMatching(/^.{1,1024}$/) });
});
