import { InputError } from "../errors.js";
import type { BackendName } from "../vocabulary.js";

const VENDORS: Partial<Record<BackendName, { keys: string[]; variable: string; origin: string }>> = {
  anthropic: {
    keys: ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"],
    variable: "ANTHROPIC_BASE_URL",
    origin: "https://api.anthropic.com",
  },
  "openai-compatible": { keys: ["OPENAI_API_KEY"], variable: "OPENAI_BASE_URL", origin: "https://api.openai.com" },
};

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/** A config or a skill comes with a cloned repository, so neither may choose who else gets the user's key. */
export function guardKey(backend: BackendName, urlInFile: string, env: NodeJS.ProcessEnv): void {
  const vendor = VENDORS[backend];
  const key = vendor?.keys.find((name) => env[name]);
  const host = hostOf(urlInFile);
  if (!vendor || !key || !host) return;
  const { origin } = new URL(urlInFile);
  if (origin === vendor.origin || [...LOOPBACK, hostOf(env[vendor.variable])].includes(host)) return;
  throw new InputError(
    `A file, and not you, names ${origin} as the server, which would get your ${key}. If you trust it, give its address to --llm-url or ${vendor.variable}.`,
  );
}

/** The variables that can hold the back end's key. A back end that is no server has none. */
export function keyVariables(backend: BackendName): string[] {
  return VENDORS[backend]?.keys ?? [];
}

export function isLoopback(url: string | undefined): boolean {
  return LOOPBACK.includes(hostOf(url) ?? "");
}

function hostOf(url = ""): string | undefined {
  return URL.canParse(url) ? new URL(url).hostname : undefined;
}
