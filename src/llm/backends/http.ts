import { Agent, fetch } from "undici";
import { IncompleteError, InputError, messageOf } from "../../errors.js";
import { redactSecrets } from "../../text/sanitise/redact-secrets.js";
import { type ModelReply, TOO_LONG } from "../backend.js";

/** What the two HTTP back ends share. Retries and `retry-after` are left to their SDKs. */

/** A 429 with one of these codes lasts until somebody pays. */
const OUT_OF_CREDIT = /spend_limit_reached|insufficient_quota/;

/** How Anthropic, OpenAI, vLLM and llama.cpp say that a prompt is too long. */
const OVER_CONTEXT = /prompt is too long|context (length|size|window)|maximum model length/i;

const MAX_DETAIL = 300;

/** Node's own fetch gives up after five minutes without headers, which a local model often needs. */
const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });

/** Reads the whole body, so that the SDK's timeout and retries cover a reply that stalls or breaks off. */
export async function patientFetch(url: string | URL | Request, init?: RequestInit): Promise<Response> {
  const response = await fetch(String(url), { ...(init as Parameters<typeof fetch>[1]), dispatcher });
  const body = await response.text();
  const headers = new Headers([...response.headers]);
  if (response.status === 429 && OUT_OF_CREDIT.test(body)) headers.set("x-should-retry", "false");
  return new Response(body || null, { status: response.status, headers });
}

export function parseServerUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search) {
    throw new InputError(
      "The model server's address must be a plain http or https URL. Give --llm-url one like http://localhost:8000/v1.",
    );
  }
  return url;
}

/** Some servers and proxies send a `usage` with its counts left out, which would turn the budget into NaN. */
export function tokensIn(input: unknown, output: unknown): ModelReply["tokens"] {
  return typeof input === "number" && typeof output === "number" ? { input, output } : undefined;
}

export interface Service {
  url: URL;
  key: string | undefined;
  keyVariable: string;
}

/** A question that was too long is a reply to retry in parts. Any other failure ends the run. */
export function explainFailure(error: unknown, { url, key, keyVariable }: Service): ModelReply {
  const status = error instanceof Error && "status" in error ? Number(error.status ?? 0) : 0;
  const message = messageOf(error);
  if (status === 413 || (status === 400 && OVER_CONTEXT.test(message))) {
    return { text: "", problem: TOO_LONG, tokens: { input: 0, output: 0 } };
  }
  const detail = /<html|<!doctype/i.test(message)
    ? `${status} with a web page`
    : redactSecrets(key ? message.replaceAll(key, "[key]") : message)
        .replace(/\s+/g, " ")
        .slice(0, MAX_DETAIL);
  const failed = `The model server at ${url.origin} failed: ${detail.replace(/\.$/, "")}.`;
  if (status === 401 || status === 403) throw new InputError(`${failed} Check ${keyVariable}.`);
  if (status === 404) throw new InputError(`${failed} Check --model and --llm-url.`);
  if (status === 0) {
    throw new IncompleteError(`${failed} Check --llm-url and llm.timeoutSeconds, then run the command again.`);
  }
  throw new IncompleteError(`${failed} Run the command again when that is mended.`);
}
