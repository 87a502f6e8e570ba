import { existsSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import type { LlmSettings } from "../config/llm-settings.js";
import type { BackendName } from "../vocabulary.js";

export interface FoundBackend {
  name: BackendName;
  /** How we know of it. */
  sign: string;
  /** Who would be sent the material. */
  recipient: string;
  /** The flags without which it cannot run. */
  lacks: string[];
}

/** The back ends that this machine seems to have. Nothing is started or contacted. */
export function findBackends({ url, model }: LlmSettings, env: NodeJS.ProcessEnv): FoundBackend[] {
  const found: FoundBackend[] = [];
  for (const name of ["claude", "codex"] as const) {
    if (!isOnPath(name, env)) continue;
    found.push({ name, sign: `${name} is installed`, recipient: `the provider that ${name} is set up for`, lacks: [] });
  }
  const anthropicKey = ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"].find((variable) => env[variable]);
  if (anthropicKey) {
    const recipient = hostOf(url || env.ANTHROPIC_BASE_URL) ?? "Anthropic";
    found.push({ name: "anthropic", sign: `${anthropicKey} is set`, recipient, lacks: [] });
  }
  const openaiVariable = ["OPENAI_API_KEY", "OPENAI_BASE_URL"].find((variable) => env[variable]);
  if (openaiVariable) {
    const host = hostOf(url || env.OPENAI_BASE_URL);
    const lacks = [...(host ? [] : ["--llm-url URL"]), ...(model ? [] : ["--model NAME"])];
    found.push({ name: "openai-compatible", sign: `${openaiVariable} is set`, recipient: host ?? "", lacks });
  }
  return found;
}

function isOnPath(command: string, env: NodeJS.ProcessEnv): boolean {
  const extensions = process.platform === "win32" ? [".exe", ".cmd"] : [""];
  const folders = (env.PATH ?? "").split(delimiter).filter(isAbsolute);
  return folders.some((folder) => extensions.some((extension) => existsSync(join(folder, command + extension))));
}

function hostOf(url = ""): string | undefined {
  return URL.canParse(url) ? new URL(url).host : undefined;
}
