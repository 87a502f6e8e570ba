import { parseJson } from "../../text/parse-json.js";
import { failureIn, type HttpReply } from "./reply.js";

export interface Limit {
  kind: "primary" | "secondary";
  waitMs: number;
}

/** GitHub's docs: with no header to go by, wait at least a minute, then exponentially longer. */
const BLIND_WAIT_MS = 60_000;

/** A reset is given in whole seconds. */
const RESET_MARGIN_MS = 1000;

/** How long a reply that refuses a request asks us to stay away. `refusals` counts those just before it. */
export function readLimit(reply: HttpReply, serverTime: number, refusals: number): Limit | undefined {
  const kind = kindOfLimit(reply);
  if (!kind) return undefined;
  const retryAfter = Number.parseInt(reply.headers.get("retry-after") ?? "", 10);
  if (retryAfter >= 0) return { kind, waitMs: retryAfter * 1000 };
  const reset = kind === "primary" || isSpent(reply) ? untilReset(reply, serverTime) : undefined;
  if (reset === undefined) return { kind, waitMs: BLIND_WAIT_MS * 2 ** refusals };
  // Refusals can go on after the reset that they name.
  return { kind, waitMs: Math.max(reset, RESET_MARGIN_MS * 4 ** refusals) };
}

export function isSpent({ headers }: HttpReply): boolean {
  return headers.get("x-ratelimit-remaining") === "0";
}

export function untilReset({ headers }: HttpReply, serverTime: number): number | undefined {
  const reset = Number.parseInt(headers.get("x-ratelimit-reset") ?? "", 10);
  return reset > 0 ? Math.max(0, reset * 1000 - serverTime) + RESET_MARGIN_MS : undefined;
}

function kindOfLimit(reply: HttpReply): Limit["kind"] | undefined {
  const refused = reply.status === 403 || reply.status === 429;
  // Spares every ordinary reply a second parse.
  if (!refused && !/rate.limit|abuse detection/i.test(reply.text)) return undefined;
  const { message, errors } = failureIn(parseJson(reply.text));
  if (/secondary rate limit|abuse detection/i.test(message)) return "secondary";
  const typed = errors.some(({ type, code }) => /^RATE_LIMIT(ED)?$/.test(type ?? "") || code === "graphql_rate_limit");
  if (typed || /rate limit/i.test(message) || (refused && isSpent(reply))) return "primary";
  return reply.status === 429 || (refused && reply.headers.has("retry-after")) ? "secondary" : undefined;
}
