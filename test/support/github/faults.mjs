/** The failures that GitHub is known to answer with. Each takes the function that would make the true reply. */

const HTML = { "content-type": "text/html" };
const SECONDARY = {
  message: "You have exceeded a secondary rate limit.",
  documentation_url: "https://docs.github.com",
};
const WENT_WRONG = { data: null, errors: [{ message: "Something went wrong while executing your query." }] };

export const LIMITS = {
  "RATE_LIMITED with points left": () => ({
    headers: { "x-ratelimit-remaining": "4" },
    body: { errors: [{ type: "RATE_LIMITED", message: "Slow down." }] },
  }),
  RATE_LIMIT: () => ({ body: { errors: [{ type: "RATE_LIMIT", code: "graphql_rate_limit", message: "Slow down." }] } }),
  "403 with no points left": () => ({
    status: 403,
    headers: { "x-ratelimit-remaining": "0" },
    body: { message: "No." },
  }),
  "secondary 403 with retry-after": () => ({
    status: 403,
    bare: true,
    headers: { "retry-after": "17" },
    body: SECONDARY,
  }),
  "secondary 403": () => ({ status: 403, body: SECONDARY }),
  "secondary 200": () => ({ body: { errors: [SECONDARY] } }),
  "abuse detection": () => ({ status: 403, body: { message: "You have triggered an abuse detection mechanism." } }),
  429: () => ({ status: 429, bare: true, text: "" }),
};

export const TIMEOUTS = {
  "502 as HTML": () => ({ status: 502, bare: true, headers: HTML, text: "<html><h1>Unicorn!</h1></html>" }),
  "504 with a message": () => ({ status: 504, body: { message: "We couldn't respond to your request in time." } }),
  "502 with null data": () => ({ status: 502, body: WENT_WRONG }),
  "200 with null data": () => ({ body: WENT_WRONG }),
  "200 with no body": () => ({ text: "" }),
  "200 with no data": () => ({ body: {} }),
  "200 as HTML": () => ({ headers: HTML, text: "<html><h1>Unicorn!</h1></html>" }),
  "cut-off JSON": (truth) => ({ text: JSON.stringify(truth().body).slice(0, -9) }),
  "an early end of the connection": (truth) => ({ ...truth(), hangUp: "midway" }),
  "a reset": () => ({ hangUp: "at once" }),
  "a resource limit with partial data": (truth) => {
    const { data } = truth().body;
    const partial = { ...data, nodes: data?.nodes?.map((node) => node && { ...node, title: "partial" }) };
    return {
      body: { data: partial, errors: [{ type: "RESOURCE_LIMITS_EXCEEDED", path: ["nodes", 0], message: "Too much." }] },
    };
  },
  "the node limit": () => ({ body: { errors: [{ type: "MAX_NODE_LIMIT_EXCEEDED", message: "Too many nodes." }] } }),
};

/** Strikes batches only: each pull loses its threads, with a count to match and no error. */
export function silentTruncation(truth) {
  const reply = truth();
  const nodes = reply.body.data?.nodes ?? [];
  for (const node of nodes.length > 1 ? nodes : []) {
    if (node) node.reviewThreads = { totalCount: 0, pageInfo: { hasNextPage: false, endCursor: null }, nodes: [] };
  }
  return reply;
}

export const badToken = () => ({ status: 401, bare: true, body: { message: "Bad credentials" } });
