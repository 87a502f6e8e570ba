import { InputError } from "../../errors.js";
import { note } from "../../terminal/output.js";
import { type Clock, realClock } from "./clock.js";
import { findLogin, loginAdvice } from "./find-login.js";
import { type Api, locateApi } from "./locate-api.js";
import { Transport } from "./transport.js";

export interface Connection {
  apiUrl?: string;
  /** False stops at a rate limit instead of waiting for its end. */
  wait?: boolean;
}

export interface Surroundings {
  env: NodeJS.ProcessEnv;
  clock: Clock;
  note(text: string): void;
}

/** The token stays inside the transport. */
export interface GitHub extends Pick<Surroundings, "clock" | "note"> {
  api: Api;
  transport: Transport;
  loggedIn: boolean;
  loginAdvice: string;
  wait: boolean;
  /** The GraphQL points spent so far. */
  points: number;
}

export async function openGitHub(
  { apiUrl, wait = true, host }: Connection & { host?: string },
  around: Surroundings = { env: process.env, clock: realClock, note },
): Promise<GitHub> {
  const { env, ...effects } = around;
  const api = locateApi(apiUrl, env, host);
  const login = await findLogin(api, env);
  const common = { api, wait, loginAdvice: loginAdvice(api, env), ...effects };
  return { ...common, transport: new Transport({ ...common, login }), loggedIn: login !== undefined, points: 0 };
}

export function requireLogin(github: GitHub): void {
  if (!github.loggedIn) throw new InputError(`There is no login for ${github.api.host}. ${github.loginAdvice}.`);
}
