import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createModel } from "../../../src/llm/create-model.js";

/** The material of a prompt or of a handoff task, with its shared part merged in. */
export function dataOf(prompt) {
  const elements = prompt.split("<data>\n").slice(1);
  return Object.assign({}, ...elements.map((text) => JSON.parse(text.slice(0, text.indexOf("\n</data>")))));
}

/**
 * The real model layer over a script. `script({ name, model, instructions, data, schema })` returns the answer, or a
 * string as the raw reply; the name of the template review/find is "review-find". `model.calls` lists what was asked.
 */
export function scriptedModel(script, setup = {}) {
  const calls = [];
  const backend = {
    name: "scripted",
    limits: { contextTokens: 100_000, answerTokens: 16_000, concurrency: 4 },
    async send(sent, maxTokens) {
      const call = { ...sent, data: dataOf((sent.shared?.data ?? "") + sent.data), maxTokens };
      calls.push(call);
      const answer = await script(call);
      return { text: typeof answer === "string" ? answer : JSON.stringify(answer) };
    },
  };
  return { ...createModel(backend, setup), calls };
}

/** Answers the unanswered handoff tasks in a folder with `script({ name, data })`, and says how many there were. */
export function answerTasks(folder, script) {
  const files = readdirSync(folder);
  const answerTo = (task) => task.replace(".task.md", ".answer.json");
  const open = files.filter((file) => file.endsWith(".task.md") && !files.includes(answerTo(file)));
  for (const task of open) {
    const data = dataOf(readFileSync(join(folder, task), "utf8"));
    const answer = script({ name: task.replace(/-\w+\.task\.md$/, ""), data });
    writeFileSync(join(folder, answerTo(task)), typeof answer === "string" ? answer : JSON.stringify(answer));
  }
  return open.length;
}
