import { sum } from "../collections.js";
import { plural } from "../terminal/output.js";
import type { CostEstimate, Usage } from "./model.js";

export function describeUsage({ calls, inputTokens, outputTokens, cached, rejected, estimated }: Usage): string {
  const parts = [plural(calls, "call")];
  if (calls > 0) {
    parts.push(
      `${estimated ? "about " : ""}${plural(inputTokens, "token")} in and ${outputTokens.toLocaleString("en-US")} out`,
    );
  }
  if (rejected > 0) parts.push(`${plural(rejected, "reply", "replies")} rejected`);
  if (cached > 0) parts.push(`${plural(cached, "answer")} from the cache`);
  return parts.join(", ");
}

export function describeEstimate(parts: CostEstimate[]): string {
  const tokens = Number(sum(parts.map((part) => part.tokens)).toPrecision(2));
  return `about ${plural(sum(parts.map((part) => part.calls)), "call")} and ${plural(tokens, "token")}`;
}
