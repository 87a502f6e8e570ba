import { STATUS_CODES } from "node:http";
import { Agent, fetch } from "undici";
import { IncompleteError, InputError, messageOf } from "../../errors.js";
import { parseJson } from "../../text/parse-json.js";
import { type ModelReply, TOO_LONG } from "../backend.js";
import { joinStream } from "./join-stream.js";
import { asBadReply, reasonIn, showReason, turnedAway } from "./read-failure.js";

/** What the two HTTP back ends share. Retries and `retry-after` are left to their SDKs. */

/** A 429 with one of these codes lasts until somebody pays. */
const OUT_OF_CREDIT = /spend_limit_reached|insufficient_quota/;

/** The status that an error inside a 200 stands for, where it gives no number. */
const STATUS_BY_WORDS: [RegExp, number][] = [
  [/rate.?limit|too many requests|insufficient_quota/i, 429],
  [/overloaded|unavailable|time.?out|server.?error|api_error|upstream/i, 503],
  [/authentication|invalid.api.key|unauthorized/i, 401],
  [/unexpected endpoint|not.found/i, 404],
];

/** Node's own fetch gives up after five minutes without headers, which a local model often needs. */
const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });

/**
 * Reads the whole body, so that the SDK's timeout and retries cover a reply that stalls or breaks off. The SDK is handed
 * the reply in the one form that it understands: whole JSON, or an error with its true status and its reason.
 */
export async function fetchWhole(url: string | URL | Request, init?: RequestInit): Promise<Response> {
  const response = await fetch(String(url), { ...(init as Parameters<typeof fetch>[1]), dispatcher });
  const text = await response.text();
  const headers = new Headers([...response.headers]);
  headers.set("content-type", "application/json");
  headers.delete("content-length");
  const body = parseJson(text) ?? joinStream(text) ?? text;
  const failure = response.ok ? failureIn(body) : { status: response.status, reason: reasonIn(text) };
  if (!failure) return Response.json(body, { headers });
  if (failure.status === 429 && OUT_OF_CREDIT.test(text)) headers.set("x-should-retry", "false");
  const message = failure.reason || STATUS_CODES[failure.status];
  return Response.json({ error: { message } }, { status: failure.status, headers });
}

/** A gateway has sent its 200 by the time that its provider fails. */
function failureIn(body: unknown): Refusal | undefined {
  const reply = body as { error?: unknown; object?: unknown; choices?: { error?: unknown; finish_reason?: string }[] };
  const choice = reply.choices?.[0];
  const error = reply.error || choice?.error || (reply.object === "error" && reply);
  // Some gateways send an empty error with every answer.
  if (!Object.values(error || {}).some(Boolean)) {
    const broke = /^(error|network_error|abort|insufficient_system_resource)$/.test(choice?.finish_reason ?? "");
    return broke ? { status: 502, reason: `the model stopped with ${choice?.finish_reason}` } : undefined;
  }
  const described = JSON.stringify(error);
  const { code, status } = error as Record<string, unknown>;
  const stated = [code, status].map(Number).find((number) => number >= 400 && number < 600);
  return {
    status: stated ?? STATUS_BY_WORDS.find(([words]) => words.test(described))?.[1] ?? 400,
    reason: reasonIn(described),
  };
}

/** For a 200 that is neither an answer nor an error, such as a proxy's page for signing in. */
export function notAnAnswer(body: unknown): Error {
  const shown = reasonIn(typeof body === "string" ? body : JSON.stringify(body));
  return new Error(`its reply is not an answer${shown && ` (200 ${shown})`}`);
}

/** A skill records the address, so it may hold no credential. Azure's `api-version` is the one parameter that is none. */
export function parseServerUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  const hasExtras =
    url?.username || url?.password || [...(url?.searchParams.keys() ?? [])].some((name) => name !== "api-version");
  if (!url || !/^https?:$/.test(url.protocol) || hasExtras) {
    throw new InputError(
      "The model server's address must be a plain http or https URL. Give --llm-url one like http://localhost:8000/v1.",
    );
  }
  return url;
}

/** Some servers and proxies send a `usage` with its counts left out or zero, which would disable the budget. */
export function tokensIn(input: unknown, output: unknown): ModelReply["tokens"] {
  return typeof input === "number" && typeof output === "number" && input + output > 0 ? { input, output } : undefined;
}

export interface Refusal {
  /** Zero when no reply of the API came. */
  status: number;
  reason: string;
}

/** Reads what an SDK threw. OpenAI's keeps the body's `error`, and Anthropic's the whole body. */
export function refusalOf(thrown: unknown): Refusal {
  const { status, error, cause } = Object(thrown);
  if (typeof status === "number") return { status, reason: reasonIn(JSON.stringify(error ?? "")) };
  return cause ? refusalOf(cause) : { status: 0, reason: messageOf(thrown) || String(Object(thrown).code) };
}

export interface Service {
  url: URL;
  key: string | undefined;
  keyVariable: string;
}

/** A failure that one question caused is a reply to retry in parts. Any other ends the run. */
export function explainRefusal({ status, reason: said }: Refusal, { url, key, keyVariable }: Service): ModelReply {
  const reason = key ? said.replaceAll(key, "[key]") : said;
  if (status === 413) return turnedAway(TOO_LONG, reason);
  // A rate limit may advise a shorter prompt too, but passes with time, unless one request alone exceeds it.
  const reply = status !== 0 && (status !== 429 || /request too large/i.test(reason)) && asBadReply(reason);
  if (reply) return reply;
  const failed = `The model server at ${url.origin} failed: ${status ? `${status} ` : ""}${showReason(reason)}.`;
  if (status === 401 || status === 403) throw new InputError(`${failed} Check ${keyVariable}.`);
  if (status === 404) throw new InputError(`${failed} Check --model and --llm-url.`);
  if (status === 0) {
    throw new IncompleteError(`${failed} Check --llm-url and llm.timeoutSeconds, then run the command again.`);
  }
  throw new IncompleteError(`${failed} Run the command again when that is mended.`);
}
