import { once } from "node:events";
import { createServer } from "node:http";
import { text as readAll } from "node:stream/consumers";
import { badToken } from "./faults.mjs";
import { START, user } from "./history.mjs";
import { answerRest } from "./rest.mjs";

export const TOKEN = "stand-in-token-0123456789";
const HOUR = 3_600_000;

/**
 * GitHub on loopback. Its time stands still until `clock.sleep` moves it.
 *
 * - `points`: the hourly allowance, or null for a server without one.
 * - `enterprise`: serves under /api/v3 and /api/graphql.
 * - `offsetCursors`: pages pulls by position instead of by key.
 * - `advancedSearch`: searches as GitHub's newer back end does.
 * - `viewer`: the account behind the token. `accounts` has further tokens, each with its account.
 * - `intercept(request)`, once set, sees each request first, and may return one of faults.mjs.
 */
export async function startGitHub(repos, { points = 5000, enterprise = false, ...options } = {}) {
  const standIn = {
    repos,
    viewer: user("maintainer"),
    accounts: {},
    ...options,
    time: START,
    allowance: points && { limit: points, remaining: points, resetAt: START + HOUR },
    requests: [],
    sleeps: [],
    mostAtOnce: 0,
    intercept: () => undefined,
    clock: {
      spacingMs: 0,
      now: () => standIn.time,
      async sleep(ms) {
        standIn.sleeps.push(ms);
        standIn.time += ms;
      },
    },
  };

  let atOnce = 0;
  const server = createServer(async (incoming, response) => {
    standIn.mostAtOnce = Math.max(standIn.mostAtOnce, ++atOnce);
    const sent = await readAll(incoming).catch(() => undefined);
    const reply =
      sent === undefined ? { hangUp: "at once" } : await answer(standIn, describe(incoming, sent, enterprise));
    atOnce--;
    respond(standIn, response, reply);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}${enterprise ? "/api/v3" : ""}`;
  return Object.assign(standIn, {
    url,
    env: { GITHUB_API_URL: url, GH_TOKEN: TOKEN },
    close() {
      server.close();
      server.closeAllConnections();
    },
  });
}

function describe({ method, url, headers }, sent, enterprise) {
  const { pathname, searchParams: search } = new URL(url, "http://127.0.0.1");
  const body = sent ? JSON.parse(sent) : undefined;
  const isGraphql = pathname === (enterprise ? "/api/graphql" : "/graphql");
  const path = enterprise ? (/^\/api\/v3(.*)/.exec(pathname)?.[1] ?? "") : pathname;
  const operation = isGraphql ? /query (\w*)/.exec(body.query)?.[1] : `${method} ${path}`;
  return { method, path, search, headers, body, isGraphql, operation, variables: body?.variables ?? {}, cost: 0 };
}

async function answer(standIn, request) {
  request.index = standIn.requests.push(request) - 1;
  request.time = standIn.time;
  const { allowance, time } = standIn;
  if (allowance && time >= allowance.resetAt)
    Object.assign(allowance, { remaining: allowance.limit, resetAt: time + HOUR });
  const { authorization } = request.headers;
  const anonymous = !authorization && request.method === "GET";
  request.viewer = { [TOKEN]: standIn.viewer, ...standIn.accounts }[authorization?.replace(/^Bearer /, "")];
  if (!anonymous && !request.viewer) return badToken();

  // The schema takes a second to load, which a test of REST alone need not pay.
  const serve = request.isGraphql ? (await import("./graphql.mjs")).answerGraphql : answerRest;
  const truth = () => serve(standIn, request);
  const fault = await standIn.intercept(request);
  return fault ? fault(truth) : truth();
}

function respond(
  { allowance, time },
  response,
  { status = 200, headers, body, text = JSON.stringify(body), bare, hangUp },
) {
  if (hangUp === "at once") return response.destroy();
  const limits = allowance &&
    !bare && {
      "x-ratelimit-limit": allowance.limit,
      "x-ratelimit-remaining": allowance.remaining,
      "x-ratelimit-reset": Math.ceil(allowance.resetAt / 1000),
    };
  const date = new Date(time).toUTCString();
  response.writeHead(status, { "content-type": "application/json; charset=utf-8", date, ...limits, ...headers });
  if (hangUp) response.write(text.slice(0, 20), () => response.destroy());
  else response.end(text);
}
