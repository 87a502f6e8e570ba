import { GraphqlResponseError, graphql } from "@octokit/graphql";
import { z } from "zod";
import { ExpectedError, IncompleteError, InputError } from "../../errors.js";
import { parseJson } from "../../text/parse-json.js";
import type { GitHub } from "./open-github.js";
import { type ApiError, failureIn, Overloaded } from "./reply.js";
import type { Outgoing } from "./transport.js";

/** Data, with an error for each part of it that GitHub could not produce. */
export interface GraphqlAnswer {
  data: unknown;
  errors: ApiError[];
}

export class CursorRejected extends IncompleteError {}

const TOO_HEAVY = ["RESOURCE_LIMITS_EXCEEDED", "MAX_NODE_LIMIT_EXCEEDED"];
const NOT_ALLOWED = ["FORBIDDEN", "INSUFFICIENT_SCOPES"];
const priced = z.object({ rateLimit: z.object({ cost: z.number() }) });

export async function askGraphql(
  github: GitHub,
  query: string,
  variables: Record<string, unknown>,
): Promise<GraphqlAnswer> {
  const answer = await send(github, query, variables);
  github.points += priced.safeParse(answer.data).data?.rateLimit.cost ?? 0;
  const { message, errors } = failureIn(answer);
  const hasData = typeof answer.data === "object" && answer.data !== null;

  if (errors.some(({ type = "" }) => TOO_HEAVY.includes(type))) throw new Overloaded(message);
  if (variables.after && errors.some((error) => /cursor/i.test(`${error.type} ${error.message}`))) {
    throw new CursorRejected(`GitHub lost its place in a list (${message}). Run the command again.`);
  }
  if (hasData && errors.every(({ path, type }) => path || type === "NOT_FOUND")) return { data: answer.data, errors };
  if (errors.some(({ type = "" }) => NOT_ALLOWED.includes(type))) throw notAllowed(message);
  if (errors.some(({ extensions, locations, path }) => extensions?.code || (locations && !path))) {
    throw new InputError(`${github.api.host} refused a query (${message}). Check that the server is up to date.`);
  }
  throw new Overloaded(message || "an empty reply");
}

export function notAllowed(message: string): InputError {
  return new InputError(`GitHub refused access (${message}). Give the token permission to read pull requests.`);
}

async function send(github: GitHub, query: string, variables: Record<string, unknown>) {
  const request = { fetch: (_url: string, outgoing: Outgoing) => throughTransport(github, outgoing) };
  // Without this header an old object has an old-style id, and the two styles do not compare.
  const headers = { "x-github-next-global-id": "1" };
  try {
    return { data: await graphql(query, { ...variables, headers, request }) };
  } catch (error) {
    if (error instanceof GraphqlResponseError) return { data: error.data, errors: error.errors };
    if (error instanceof Error && error.cause instanceof ExpectedError) throw error.cause;
    throw error;
  }
}

async function throughTransport({ transport, api }: GitHub, { method, headers, body }: Outgoing): Promise<Response> {
  const { status, text } = await transport.send(api.graphql, { method, headers, body });
  if (status === 200 && !text.trimStart().startsWith("{")) throw new Overloaded("an empty reply");
  if (status === 200) return new Response(text, { headers: { "content-type": "application/json" } });
  const { message } = failureIn(parseJson(text));
  if (status === 403) throw notAllowed(message || "HTTP 403");
  throw new InputError(
    `${api.graphql} is not GitHub's GraphQL API (HTTP ${status}). Check --api-url or GITHUB_API_URL.`,
  );
}
