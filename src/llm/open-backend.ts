import type { LlmSettings } from "../config/llm-settings.js";
import type { BackendName } from "../vocabulary.js";
import type { Backend } from "./backend.js";

/** Loads the chosen back end alone: each SDK takes longer to import than a review takes to run. */
export async function openBackend(
  settings: LlmSettings & { backend: Exclude<BackendName, "none"> },
  onNote: (text: string) => void,
  env = process.env,
): Promise<Backend> {
  switch (settings.backend) {
    case "anthropic":
      return (await import("./backends/anthropic.js")).anthropicBackend(settings, env);
    case "openai-compatible":
      return (await import("./backends/openai-compatible.js")).openaiBackend(settings, env, onNote);
    case "claude":
      return (await import("./backends/claude.js")).claudeBackend(settings, env);
    case "codex":
      return (await import("./backends/codex.js")).codexBackend(settings, env);
    case "handoff":
      return (await import("./backends/handoff.js")).handoffBackend(settings.handoffDir, onNote);
  }
}
