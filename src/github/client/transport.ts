import Bottleneck from "bottleneck";
import { timestamp } from "../../config/parse-date.js";
import { codeOf, IncompleteError, InputError, messageOf } from "../../errors.js";
import { type Clock, describeDuration } from "./clock.js";
import type { Login } from "./find-login.js";
import type { Api } from "./locate-api.js";
import { isSpent, type Limit, readLimit, untilReset } from "./read-limit.js";
import { type HttpReply, Overloaded, shortMessage } from "./reply.js";

export interface TransportOptions {
  api: Api;
  login: Login | undefined;
  loginAdvice: string;
  /** Whether to sit out a rate limit, or to stop. */
  wait: boolean;
  clock: Clock;
  note(text: string): void;
}

export interface Outgoing {
  method: string;
  headers: Record<string, string>;
  body?: string;
}

/** GitHub gives up on a query after 10 s; the rest is for a slow line. */
const TIMEOUT_MS = 60_000;
/** GitHub may ban a client that ignores a limit. */
const MAX_REFUSALS = 6;
const RECONNECT_PAUSES_MS = [500, 2000];
/** The connection was made and then broke, which is one of the ways in which GitHub drops a heavy query. */
const BROKEN = /^(ECONNRESET|EPIPE|UND_ERR_(SOCKET|RES_CONTENT_LENGTH_MISMATCH|(HEADERS|BODY)_TIMEOUT)|HPE_|Z_)/;

class Unreachable extends IncompleteError {}

/** Sends one request at a time, as GitHub asks, and keeps within its rate limits. */
export class Transport {
  requests = 0;
  /** What is left of the hour's GraphQL points. Null on a server that sets no limit. */
  remaining: number | null = null;
  private skewMs = 0;
  private hold: { kind: Limit["kind"]; until: number } | undefined;
  private readonly limiter: Bottleneck;

  constructor(private readonly options: TransportOptions) {
    this.limiter = new Bottleneck({ maxConcurrent: 1, minTime: options.clock.spacingMs });
  }

  /** The time by GitHub's clock, which stamps the pulls and the resets; ours may be wrong. */
  serverTime(): number {
    return this.options.clock.now() + this.skewMs;
  }

  send(url: string, request: Outgoing): Promise<HttpReply> {
    return this.limiter.schedule(async () => {
      for (let refusals = 0; refusals < MAX_REFUSALS; refusals++) {
        await this.sitOutLimit();
        const reply = await this.connect(url, request);
        if (reply.status === 401) throw this.rejectedLogin();
        const limit = readLimit(reply, this.serverTime(), refusals);
        const waitMs = limit?.waitMs ?? (isSpent(reply) ? untilReset(reply, this.serverTime()) : undefined);
        if (waitMs !== undefined)
          this.hold = { kind: limit?.kind ?? "primary", until: this.options.clock.now() + waitMs };
        if (limit) continue;
        if (reply.status >= 500) throw new Overloaded(`HTTP ${reply.status}`);
        return reply;
      }
      throw new IncompleteError(`GitHub's rate limit refused ${MAX_REFUSALS} tries. Run the command again in an hour.`);
    });
  }

  private async sitOutLimit(): Promise<void> {
    const { clock, wait, note, login, loginAdvice } = this.options;
    const ms = (this.hold?.until ?? 0) - clock.now();
    if (!this.hold || ms <= 0) return;
    const why =
      this.hold.kind === "primary" ? "GitHub's hourly rate limit is used up" : "GitHub's secondary rate limit applies";
    const until = `${timestamp(Math.ceil((this.serverTime() + ms) / 1000) * 1000)} (in ${describeDuration(ms)})`;
    if (!login) throw new IncompleteError(`${why} until ${until}. ${loginAdvice}, for a higher one.`);
    if (!wait) throw new IncompleteError(`${why}. To continue, run the command again after ${until}.`);
    note(`${why}. Waiting until ${until}; Ctrl-C loses nothing.`);
    await clock.sleep(ms);
    this.hold = undefined;
  }

  private async connect(url: string, request: Outgoing): Promise<HttpReply> {
    for (const pauseMs of RECONNECT_PAUSES_MS) {
      try {
        return await this.exchange(url, request);
      } catch (error) {
        if (!(error instanceof Unreachable)) throw error;
        await this.options.clock.sleep(pauseMs);
      }
    }
    return this.exchange(url, request);
  }

  private async exchange(url: string, request: Outgoing): Promise<HttpReply> {
    const { api, login, clock } = this.options;
    const headers = {
      ...request.headers,
      "user-agent": "precedent-review",
      ...(login && { authorization: `Bearer ${login.token}` }),
    };
    this.requests++;
    try {
      const response = await fetch(url, { ...request, headers, signal: AbortSignal.timeout(TIMEOUT_MS) });
      const date = Date.parse(response.headers.get("date") ?? "");
      if (date) this.skewMs = date - clock.now();
      const remaining = response.headers.get("x-ratelimit-remaining");
      if (remaining && url === api.graphql) this.remaining = Number(remaining);
      const text = await response.text();
      // A proxy's error may quote the request.
      const safe = response.ok || !login ? text : text.replaceAll(login.token, "***");
      return { status: response.status, headers: response.headers, text: safe };
    } catch (error) {
      throw this.explain(error);
    }
  }

  private explain(error: unknown): Error {
    if (error instanceof Error && error.name === "TimeoutError") return new Overloaded("no reply in a minute");
    const cause = error instanceof Error && error.cause ? error.cause : error;
    if (BROKEN.test(codeOf(cause))) return new Overloaded("the connection broke");
    const reason = codeOf(cause) || shortMessage(messageOf(cause));
    return new Unreachable(
      `Cannot reach GitHub at ${this.options.api.rest} (${reason}). Check the network and that address, then run the command again.`,
    );
  }

  private rejectedLogin(): Error {
    const { api, login, loginAdvice } = this.options;
    if (!login) return new InputError(`${api.host} needs a login. ${loginAdvice}.`);
    const advice = login.source.startsWith("gh ") ? loginAdvice : "Replace it, or unset it and run gh auth login";
    return new InputError(`${api.host} rejected the token from ${login.source}: it is invalid or expired. ${advice}.`);
  }
}
