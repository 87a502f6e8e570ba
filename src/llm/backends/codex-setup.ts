import { existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { parse } from "smol-toml";
import { z } from "zod";
import { InputError, messageOf } from "../../errors.js";
import { readText } from "../../files/read-text.js";

/** Codex reads its own config, so that the provider is the user's. We read it to learn what to turn off and let through. */

const SYSTEM_CONFIG = "/etc/codex/config.toml";

const providerSchema = z.object({
  env_key: z.string().optional(),
  env_http_headers: z.record(z.string(), z.string()).default({}),
});

const configSchema = z.object({
  /** Older versions select a table of settings this way, and that table outranks the top level. */
  profile: z.string().optional(),
  profiles: z.record(z.string(), z.unknown()).default({}),
  model_providers: z.record(z.string(), providerSchema).default({}),
  mcp_servers: z.record(z.string(), z.unknown()).default({}),
  model_instructions_file: z.string().optional(),
  cli_auth_credentials_store: z.string().default("file"),
});

export interface CodexSetup {
  home: string;
  inlineProfile: string | undefined;
  /** The variables in which its providers expect their keys. */
  keyVariables: string[];
  mcpServers: string[];
  hasOwnInstructions: boolean;
  loginIsInFile: boolean;
}

export function readCodexSetup(env: NodeJS.ProcessEnv, profile: string | undefined): CodexSetup {
  const home = resolve(env.CODEX_HOME || join(env.HOME || homedir(), ".codex"));
  const profileFile = profile && join(home, `${profile}.config.toml`);
  const layers = [SYSTEM_CONFIG, join(home, "config.toml"), profileFile]
    .filter((file): file is string => file !== undefined && existsSync(file))
    .map(readConfig);
  // Codex would go on with the default provider, without a word.
  if (profileFile && !existsSync(profileFile) && !layers.some((layer) => Object.hasOwn(layer.profiles, profile))) {
    throw new InputError(`Codex has no profile ${profile} in ${home}. Correct llm.codexProfile.`);
  }
  const providers = layers.flatMap((layer) => Object.values(layer.model_providers));
  return {
    home,
    inlineProfile: profile ?? layers.findLast((layer) => layer.profile)?.profile,
    keyVariables: providers.flatMap((each) => [each.env_key ?? [], Object.values(each.env_http_headers)].flat()),
    mcpServers: [...new Set(layers.flatMap((layer) => Object.keys(layer.mcp_servers)))],
    hasOwnInstructions: layers.some((layer) => layer.model_instructions_file),
    loginIsInFile: layers.every((layer) => layer.cli_auth_credentials_store === "file"),
  };
}

function readConfig(file: string): z.infer<typeof configSchema> {
  const text = readText(file);
  try {
    return configSchema.parse(parse(text));
  } catch (error) {
    // The parser's further lines quote the file, which can hold a key.
    const problem = error instanceof z.ZodError ? `${error.issues[0]?.path.join(".")} is not valid` : messageOf(error);
    throw new InputError(`${file}: ${problem.split("\n")[0]}. Correct it, or choose another --llm.`);
  }
}

/**
 * No setting keeps the AGENTS.md in Codex's home out of a prompt, so this links to everything else there. A refreshed login
 * is written through its link. A keyring finds a login by the home's path, and Windows reserves links to administrators.
 */
export function homeWithoutInstructions({ home, loginIsInFile }: CodexSetup, scratch: string): string | undefined {
  const names = existsSync(home) ? readdirSync(home) : [];
  const kept = names.filter((name) => !/^AGENTS(\.override)?\.md$/i.test(name));
  if (kept.length === names.length || !loginIsInFile || process.platform === "win32") return undefined;
  const copy = join(scratch, "home");
  mkdirSync(copy);
  for (const name of kept) symlinkSync(join(home, name), join(copy, name));
  return copy;
}
