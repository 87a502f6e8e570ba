import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { InputError } from "../../errors.js";
import { type Api, isCloud } from "./locate-api.js";

export interface Login {
  token: string;
  /** Where the token came from, for messages. */
  source: string;
}

const CLOUD_VARIABLES = ["GH_TOKEN", "GITHUB_TOKEN"];
const SERVER_VARIABLES = ["GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"];

/** The login that gh would use: its variables, then the one that it has stored. */
export async function findLogin(api: Api, env: NodeJS.ProcessEnv): Promise<Login | undefined> {
  const variable = variablesFor(api, env).find((name) => env[name]?.trim());
  const token = (variable ? env[variable] : await askGh(api.host, env))?.trim();
  if (!token) return undefined;
  const source = variable ?? "gh auth token";
  // fetch quotes, in its error, a header that it cannot send.
  if (/[^!-~]/.test(token)) throw new InputError(`What ${source} gives is not a token. ${loginAdvice(api, env)}.`);
  return { token, source };
}

export function loginAdvice(api: Api, env: NodeJS.ProcessEnv): string {
  const hostname = api.host === "github.com" ? "" : ` --hostname ${api.host}`;
  return `Run gh auth login${hostname}, or set ${variablesFor(api, env)[0]}`;
}

/** A token for github.com goes to no other server, except one on this machine or the one that runs the workflow. */
function variablesFor(api: Api, env: NodeJS.ProcessEnv): string[] {
  if (isCloud(api.host)) return CLOUD_VARIABLES;
  const local = /^(localhost|127(\.\d+){3}|\[::1\])(:\d+)?$/.test(api.host);
  const runsWorkflow = env.GITHUB_ACTIONS === "true" && env.GITHUB_API_URL === api.rest;
  if (!local && !runsWorkflow) return SERVER_VARIABLES;
  return api.rest.endsWith("/api/v3")
    ? [...SERVER_VARIABLES, ...CLOUD_VARIABLES]
    : [...CLOUD_VARIABLES, ...SERVER_VARIABLES];
}

async function askGh(host: string, env: NodeJS.ProcessEnv): Promise<string | undefined> {
  const harmless = Object.entries(env).filter(([name]) => !/TOKEN|SECRET|PASSWORD|_KEY$/i.test(name));
  const options = { env: Object.fromEntries(harmless), timeout: 30_000 };
  return promisify(execFile)("gh", ["auth", "token", "--hostname", host], options).then(
    ({ stdout }) => stdout,
    // gh is not installed, or has no login for this host.
    () => undefined,
  );
}
