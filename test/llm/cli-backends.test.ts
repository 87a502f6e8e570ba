import { chmodSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { ANSWER, modelOn, question } from "../support/model/questions.js";
import { folder } from "../support/run.js";

const SECRETS = {
  GH_TOKEN: "one",
  GITHUB_TOKEN: "two",
  GH_ENTERPRISE_TOKEN: "three",
  NPM_TOKEN: "four",
  ODDLY_NAMED: `ghp_${"a1".repeat(18)}`,
  ANTHROPIC_API_KEY: "five",
  OPENAI_API_KEY: "six",
};

/** An executable that records how it was started, then runs `body`. */
async function standIn(backend, body, settings = {}) {
  const bin = folder({
    [backend]: `#!${process.execPath}
      const fs = require("node:fs");
      const args = process.argv.slice(2);
      const after = (flag) => args[args.indexOf(flag) + 1];
      const schema = args[0] === "exec" ? fs.readFileSync(after("--output-schema"), "utf8") : after("--json-schema");
      const seen = { args, schema, env: process.env, cwd: process.cwd(), files: fs.readdirSync(".") };
      fs.writeFileSync(__dirname + "/seen.json", JSON.stringify({ ...seen, input: fs.readFileSync(0, "utf8") }));
      ${body}`,
  });
  chmodSync(join(bin, backend), 0o755);
  const model = await modelOn({ backend, ...settings }, { PATH: bin, HOME: bin, ...SECRETS });
  return { model, seen: () => JSON.parse(readFileSync(join(bin, "seen.json"), "utf8")) };
}

const prints = (result) =>
  `console.log(${JSON.stringify(JSON.stringify({ type: "result", ...result }))});
   process.exitCode = ${result.is_error ? 1 : 0};`;
const usage = { input_tokens: 5, cache_creation_input_tokens: 600, cache_read_input_tokens: 95, output_tokens: 30 };
const CLIS = {
  claude: {
    answers: prints({ subtype: "success", is_error: false, result: "", structured_output: ANSWER, usage }),
    login: "ANTHROPIC_API_KEY",
    flags: ["-p|", "|--tools||", "|--strict-mcp-config|", "|--safe-mode|", "|--no-session-persistence|"],
  },
  codex: {
    answers: `fs.writeFileSync(after("--output-last-message"), '${JSON.stringify(ANSWER)}');`,
    login: "OPENAI_API_KEY",
    flags: ["exec|", "|--sandbox|read-only|", "|features.shell_tool=false|", "|-|"],
  },
};

describe.skipIf(process.platform === "win32")("a CLI", () => {
  it("keeps claude from attaching a file that the material names", async () => {
    const { model, seen } = await standIn("claude", CLIS.claude.answers);
    await model.ask(question("# see @~/note.txt"));
    expect(seen().input).toContain('"# see \\u0040~/note.txt"');
    expect(seen().env.CLAUDE_CODE_DISABLE_ATTACHMENTS).toBe("1");
  });

  describe.each(Object.entries(CLIS))("%s", (name, { answers, login, flags }) => {
    it("runs with its tools off, in an empty folder, with its own login alone", async () => {
      const { model, seen } = await standIn(name, answers, { model: "a model; $(exit 1)" });
      expect(await model.ask(question("`true` $(exit 1)"))).toEqual(ANSWER);
      const { args, schema, env, cwd, files, input } = seen();
      for (const flag of [...flags, "|--model|a model; $(exit 1)|"]) expect(`${args.join("|")}|`).toContain(flag);
      expect(Object.keys(JSON.parse(schema))).toEqual(["type", "properties", "required", "additionalProperties"]);
      expect(Object.keys(SECRETS).filter((variable) => variable in env)).toEqual([login]);
      expect(input).toContain('"text": "`true` $(exit 1)"');
      expect(files).toEqual([]);
      expect(existsSync(cwd)).toBe(false);
    });

    it("passes on why it failed", async () => {
      const { model } = await standIn(name, `console.error("starting\\nNot logged in"); process.exitCode = 1;`);
      const message = expect.stringContaining(`${name} failed: Not logged in.`);
      await expect(model.ask(question())).rejects.toMatchObject({ exitCode: 3, message });
    });

    it("is bad usage when it is not installed", async () => {
      const model = await modelOn({ backend: name }, { PATH: folder() });
      await expect(model.ask(question())).rejects.toMatchObject({
        exitCode: 2,
        message: expect.stringContaining("PATH"),
      });
    });
  });

  it("counts the tokens that claude read from its cache", async () => {
    const { model } = await standIn("claude", CLIS.claude.answers);
    await model.ask(question());
    expect(model.usage()).toMatchObject({ inputTokens: 700, outputTokens: 30, estimated: false });
  });

  it.each([
    [{ subtype: "success", result: "Sure!" }, "no structured output", 2],
    [{ subtype: "error_max_structured_output_retries", is_error: true }, "no structured output", 2],
    [{ subtype: "success", is_error: true, result: "Credit is too low" }, "Credit is too low", 0],
  ])("tells claude's bad replies from its failures: %j", async (result, text, rejected) => {
    const { model } = await standIn("claude", prints(result));
    await expect(model.ask(question())).rejects.toThrow(text);
    expect(model.usage().rejected).toBe(rejected);
  });

  it("finds claude's result among the messages of a verbose run", async () => {
    const messages = [{ type: "system" }, { type: "result", structured_output: ANSWER }, { type: "system" }];
    const { model } = await standIn("claude", `console.log(JSON.stringify(${JSON.stringify(messages)}, null, 2));`);
    expect(await model.ask(question())).toEqual(ANSWER);
  });

  it.each([
    ["ERROR: Codex ran out of room in the model's context window.\ntokens used\n1,204", "ran out of room", 2],
    ['ERROR: {\n "error": {"message": "No such deployment"}\n}\ntokens used\n0', "failed: No such deployment.", 0],
    ["TypeError: no such flag\n    at main (codex.js:1:1)\n\nNode.js v20", "failed: TypeError: no such flag.", 0],
  ])("finds codex's reason in %j", async (log, text, rejected) => {
    const { model } = await standIn("codex", `console.error(${JSON.stringify(log)}); process.exitCode = 1;`);
    await expect(model.ask(question())).rejects.toThrow(text);
    expect(model.usage().rejected).toBe(rejected);
  });

  it("names a codex config that it cannot read, without quoting it", async () => {
    const env = { CODEX_HOME: folder({ "config.toml": 'token = "a-secret' }) };
    const error = await modelOn({ backend: "codex" }, env).catch((error) => error);
    expect(error).toMatchObject({ exitCode: 2, message: expect.stringContaining("config.toml") });
    expect(error.message).not.toContain("a-secret");
  });

  it("is stopped when it hangs", async () => {
    const { model } = await standIn("codex", "setInterval(() => {}, 1000);", { timeoutSeconds: 1 });
    await expect(model.ask(question())).rejects.toThrow("no answer in 1 s");
  });
});
