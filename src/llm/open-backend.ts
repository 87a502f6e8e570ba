import type { LlmSettings } from "../config/llm-settings.js";
import type { Backend, BackendName } from "./backend.js";

/** Loads the chosen back end alone: each SDK takes longer to import than a review takes to run. */
export async function openBackend(
  settings: LlmSettings & { backend: Exclude<BackendName, "none"> },
  onNote: (text: string) => void,
): Promise<Backend> {
  return (await import("./backends/handoff.js")).handoffBackend(settings.handoffDir, onNote);
}
