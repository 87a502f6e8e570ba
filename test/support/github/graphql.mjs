import { buildClientSchema, executeSync, parse, validate } from "graphql";
import { iso } from "./history.mjs";
import { price } from "./price.mjs";
import { rootOf } from "./resolvers.mjs";

const published = await import("@octokit/graphql-schema");
export const schema = buildClientSchema(published.schema.json, { assumeValid: true });
const checked = new Map();

function check(query) {
  const document = parse(query);
  const errors = validate(schema, document).map((error) => ({
    ...error.toJSON(),
    extensions: { code: "undefinedField" },
  }));
  checked.set(query, { document, errors });
  return { document, errors };
}

/** Runs a query on GitHub's published schema, and charges for it. */
export function answerGraphql(standIn, request) {
  const { query, variables = {} } = request.body;
  const { document, errors } = checked.get(query) ?? check(query);
  if (errors.length > 0) return { body: { errors } };
  const { cost, nodes, error } = price(schema, document, variables);
  if (error) return { body: { errors: [error] } };

  const { allowance } = standIn;
  if (allowance && allowance.remaining < cost) {
    request.refused = true;
    return { body: { errors: [{ type: "RATE_LIMITED", message: "API rate limit exceeded for user ID 1." }] } };
  }
  Object.assign(request, { cost, nodes });
  if (allowance) allowance.remaining -= cost;
  const rateLimit = allowance && { ...allowance, cost, resetAt: iso(allowance.resetAt) };
  const result = executeSync({ schema, document, variableValues: variables, rootValue: rootOf(standIn, rateLimit) });
  const typed = result.errors?.map((one) => ({ type: one.originalError?.type, ...one.toJSON() }));
  return { body: { data: result.data, errors: typed } };
}
