import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { LlmSettings } from "../../config/llm-settings.js";
import { type Backend, type ModelReply, mapMaterial, promptOf, TRUNCATED } from "../backend.js";
import { type CodexSetup, homeWithoutInstructions, readCodexSetup } from "./codex-setup.js";
import { asBadReply, reasonIn } from "./read-failure.js";
import { type Cli, cliFailure, inScratch, lastLine, ROLE, runCli } from "./run-cli.js";

/** Codex has no one switch for its tools. Unlike --disable, a setting is ignored by an older version that lacks it. */
const FEATURES_OFF =
  `shell_tool unified_exec shell_snapshot js_repl code_mode code_mode_only view_image image_generation
  browser_use computer_use apps plugins tool_suggest hooks memories goals sleep_tool multi_agent multi_agent_v2
  skill_mcp_dependency_install unbounded_connection_retries`.split(/\s+/);

const TOOLS_OFF = [...FEATURES_OFF.map((feature) => `features.${feature}=false`), 'web_search="disabled"'];

const SETTINGS = [
  ...TOOLS_OFF,
  "agents.enabled=false",
  "tools.experimental_request_user_input.enabled=false",
  'approval_policy="never"',
  "notify=[]",
  // What Codex would add to the prompt, and a diff could ask the model to repeat in a review.
  'developer_instructions=""',
  "project_doc_max_bytes=0",
  "skills.include_instructions=false",
  "include_environment_context=false",
  "include_permissions_instructions=false",
];

export function codexBackend({ timeoutSeconds, codexProfile }: LlmSettings, env: NodeJS.ProcessEnv): Backend {
  const setup = readCodexSetup(env, codexProfile);
  // Bedrock is built in, so no config names its variables.
  const isOwn = (name: string) => /^(OPENAI|CODEX|AWS)_/.test(name);
  const cli = { command: "codex", isOwn, namedKeys: setup.keyVariables, timeoutSeconds, env };
  return {
    name: "codex",
    limits: { contextTokens: 120_000, answerTokens: 24_000, concurrency: 2 },
    send: (call) =>
      inScratch(async (scratch) => {
        const schemaFile = join(scratch, "schema.json");
        const answerFile = join(scratch, "answer.json");
        writeFileSync(schemaFile, JSON.stringify(call.schema));
        const args = [
          ...["exec", "--output-schema", schemaFile, "--output-last-message", answerFile],
          ...["--sandbox", "read-only", "--skip-git-repo-check", "--ephemeral"],
          ...[...SETTINGS, ...overridesFor(setup, scratch)].flatMap((setting) => ["-c", setting]),
          ...(codexProfile ? ["--profile", codexProfile] : []),
          ...(call.model ? ["--model", call.model] : []),
          "-",
        ];
        // Codex attaches the skill that a $name mentions. The material is JSON, which has an escape.
        const prompt = promptOf(mapMaterial(call, (json) => json.replace(/\$(?=[\w:-])/g, "\\u0024")));
        const home = homeWithoutInstructions(setup, scratch);
        const isolated = home ? { ...cli, env: { ...env, CODEX_HOME: home } } : cli;
        const { code, stdout, stderr } = await runCli(isolated, scratch, args, prompt);
        if (code !== 0) return explainExit(cli, (stderr.trim() || stdout).replace(prompt, ""));
        return { text: existsSync(answerFile) ? readFileSync(answerFile, "utf8") : stdout };
      }),
  };
}

/** Codex merges tables, so an empty one turns nothing off: each entry of the user's has to be named. */
function overridesFor({ mcpServers, inlineProfile, hasOwnInstructions }: CodexSetup, scratch: string): string[] {
  const servers = mcpServers.map((name) => `${JSON.stringify(name)}={enabled=false}`);
  const overrides = servers.length > 0 ? [`mcp_servers={${servers.join(",")}}`] : [];
  if (inlineProfile) overrides.push(`profiles={${JSON.stringify(inlineProfile)}={${TOOLS_OFF.join(",")}}}`);
  if (hasOwnInstructions) {
    const file = join(scratch, "instructions.md");
    writeFileSync(file, ROLE);
    overrides.push(`model_instructions_file=${JSON.stringify(file)}`);
  }
  return overrides;
}

/** The reason is the last error, which can take several lines and be followed by the count of tokens. */
function explainExit(cli: Cli, output: string): ModelReply {
  const log = output.replace(/^tokens used[:\s]+[\d,. ]+$/gm, "");
  const error = [...log.matchAll(/^(?:\[[^\]\n]{1,40}\] )?(?:ERROR|Error)\b:?/gm)].at(-1);
  const reason = reasonIn(error ? log.slice(error.index + error[0].length) : lastLine(log));
  if (/incomplete response.{0,40}max_output_tokens/i.test(reason)) return { text: "", problem: TRUNCATED };
  const reply = asBadReply(reason);
  if (reply) return reply;
  throw cliFailure(cli, reason);
}
