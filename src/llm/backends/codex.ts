import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { LlmSettings } from "../../config/llm-settings.js";
import { type Backend, promptOf } from "../backend.js";
import { cliFailure, inScratch, runCli } from "./run-cli.js";

/** Codex has no one switch for its tools. Unlike --disable, a setting is ignored by a version that lacks the feature. */
const FEATURES_OFF = ["shell_tool", "unified_exec", "apps", "plugins", "hooks", "view_image"];

export function codexBackend({ timeoutSeconds }: LlmSettings, env: NodeJS.ProcessEnv): Backend {
  const cli = { command: "codex", ownVariables: /^(OPENAI|CODEX)_/, timeoutSeconds, env };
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
          ...["--sandbox", "read-only", "--skip-git-repo-check", "--ephemeral", "--ignore-user-config"],
          ...FEATURES_OFF.flatMap((feature) => ["-c", `features.${feature}=false`]),
          ...["-c", 'web_search="disabled"'],
          ...(call.model ? ["--model", call.model] : []),
          "-",
        ];
        const { code, stdout, stderr } = await runCli(cli, scratch, args, promptOf(call));
        if (code !== 0) throw cliFailure(cli, stderr.trim() || stdout);
        return { text: existsSync(answerFile) ? readFileSync(answerFile, "utf8") : stdout };
      }),
  };
}
