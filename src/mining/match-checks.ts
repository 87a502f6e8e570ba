import type { Catalogue } from "./load-catalogue.js";
import type { Ask, Pattern } from "./types.js";

/** A pattern for each check that some ask raises. */
export function matchChecks(asks: Ask[], { checks }: Catalogue): Pattern[] {
  const raising = new Map<string, { ask: Ask; fit: number }[]>(checks.map(({ id }) => [id, []]));
  for (const ask of asks) {
    for (const { id, strength } of ask.checks) raising.get(id)?.push({ ask, fit: strength * quotability(ask) });
  }
  return checks.flatMap(({ weight: _, examples: __, ...check }) => {
    const matches = (raising.get(check.id) ?? []).sort((a, b) => b.fit - a.fit);
    if (matches.length === 0) return [];
    return { ...check, check: check.id, origin: "catalogue", asks: matches.map(({ ask }) => ask) };
  });
}

/** A whole thought that stands alone makes the best example. */
function quotability({ text, feedback }: Ask): number {
  const whole = /(?:\.\.\.|[:,])$/.test(text) ? 0.6 : 1;
  const sized = text.length < 40 || text.length > 400 ? 0.7 : 1;
  return whole * sized * (feedback.outcome === "disputed" ? 0.4 : 1) * (feedback.comment.hunk ? 1.1 : 1);
}
