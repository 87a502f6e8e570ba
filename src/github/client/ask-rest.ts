import { z } from "zod";
import { InputError } from "../../errors.js";
import { parseJson } from "../../text/parse-json.js";
import type { GitHub } from "./open-github.js";
import { expectShape, failureIn, type HttpReply, Overloaded } from "./reply.js";
import { retryWithBackoff } from "./retry.js";

/** GitHub understood a request and said no. */
export class Refused extends InputError {
  readonly status: number;
  readonly reason: string;

  constructor({ status, text }: HttpReply) {
    const reason = failureIn(parseJson(text)).message || `HTTP ${status}`;
    super(`GitHub refused a request (${reason}). Check the token's permissions for pull requests.`);
    this.status = status;
    this.reason = reason;
  }
}

export function isRefusal(error: unknown, ...statuses: number[]): error is Refused {
  return error instanceof Refused && statuses.includes(error.status);
}

const JSON_TYPE = "application/vnd.github+json";
const PAGE_SIZE = 100;

export async function getText(github: GitHub, path: string, accept: string): Promise<string> {
  return (await retryWithBackoff(github.clock, () => send(github, "GET", path, accept))).text;
}

export function getJson<T>(github: GitHub, path: string, schema: z.ZodType<T>): Promise<T> {
  return retryWithBackoff(github.clock, async () =>
    expectShape(schema, parseJson((await send(github, "GET", path)).text)),
  );
}

/** Pages are asked for by number: following the Link header would send the token wherever that points. */
export async function getAll<T>(github: GitHub, path: string, item: z.ZodType<T>): Promise<T[]> {
  const items: T[] = [];
  for (let page = 1, more = true; more; page++) {
    more = await retryWithBackoff(github.clock, async () => {
      const { text, headers } = await send(github, "GET", `${path}?per_page=${PAGE_SIZE}&page=${page}`);
      const found = expectShape(z.array(item), parseJson(text));
      items.push(...found);
      return found.length > 0 && /rel="next"/.test(headers.get("link") ?? "");
    });
  }
  return items;
}

/** Sent once only: after an `Overloaded` it may or may not have taken effect. */
export async function postJson<T>(github: GitHub, path: string, body: object, schema: z.ZodType<T>): Promise<T> {
  return expectShape(schema, parseJson((await send(github, "POST", path, JSON_TYPE, body)).text));
}

/** For the writes that do no harm when they are repeated. */
export async function putOrDelete(
  github: GitHub,
  method: "PUT" | "DELETE",
  path: string,
  body?: object,
): Promise<void> {
  await retryWithBackoff(github.clock, () => send(github, method, path, JSON_TYPE, body));
}

async function send({ transport, api }: GitHub, method: string, path: string, accept = JSON_TYPE, body?: object) {
  const headers = { accept, ...(body && { "content-type": "application/json" }) };
  const reply = await transport.send(api.rest + path, { method, headers, body: body && JSON.stringify(body) });
  if (reply.status >= 300) throw new Refused(reply);
  if (reply.headers.get("content-type")?.startsWith("text/html")) throw new Overloaded("a web page in place of data");
  return reply;
}
