import { tally } from "../collections.js";
import { stemOf } from "../text/extract-terms.js";
import { splitWords } from "../text/words.js";
import { countPulls } from "./count-pulls.js";
import { chooseTitle } from "./discover/choose-title.js";
import { findSubjects } from "./discover/find-subjects.js";
import { type RuleSubject, readMention } from "./discover/read-role.js";
import { type SharedRequest, testRequest } from "./discover/test-request.js";
import type { AskIndex } from "./index-asks.js";
import type { Catalogue } from "./load-catalogue.js";
import type { Ask, Pattern } from "./types.js";

/** How many of a pattern's asks are read for the symbols that it shuns. */
const SAMPLE = 30;

/** The house rules: requests that recur around one thing that no check knows of. An ask is in one of them at most. */
export function discoverPatterns(index: AskIndex, catalogue: Catalogue): Pattern[] {
  // Chance alone brings three pulls together in a long history.
  const minPulls = Math.max(3, Math.round(Math.log2(index.asks.length / 100)));
  const taken = new Set<Ask>();
  const patterns: Pattern[] = [];
  for (const { subject, asks: all } of findSubjects(index, minPulls)) {
    const free = all.filter((ask) => !taken.has(ask));
    if (free.length * 2 <= all.length) continue;
    const request = testRequest({ subject, asks: free }, index, catalogue);
    const asks = request?.asks.filter((ask) => !taken.has(ask)) ?? [];
    const title = request && countPulls(asks) >= minPulls && chooseTitle(subject, request, catalogue);
    if (!title) continue;
    for (const ask of asks) taken.add(ask);
    patterns.push(toPattern(title, subject, { ...request, asks }, index, catalogue));
  }
  return patterns;
}

function toPattern(
  title: string,
  subject: RuleSubject,
  request: SharedRequest,
  index: AskIndex,
  catalogue: Catalogue,
): Pattern {
  const { asks, confidence } = request;
  const shunned = shunnedIn(asks, index, catalogue);
  return {
    id: idOf(title, subject, request),
    title,
    concern: tally(asks.map(({ feedback }) => feedback.concern))[0]?.[0] ?? "correctness",
    kind: "domain",
    origin: "discovered",
    severity: "medium",
    why: "",
    lookFor: shunned.map((symbol) => `New uses of \`${symbol}\`.`),
    detectors: shunned.map((symbol) => ({
      kind: "added-line",
      pattern: `(^|\\W)${symbol.replace(/\W/g, "\\$&")}\\b`,
      paths: [],
    })),
    asks,
    confidence,
  };
}

function idOf(title: string, { symbol }: RuleSubject, { role = "use" }: SharedRequest): string {
  if (!symbol) return splitWords(title).filter(stemOf).slice(0, 4).join("-");
  return [role, ...splitWords(symbol.replace(/([a-z])([A-Z])/g, "$1 $2")).slice(-5)].join("-");
}

/** The symbols that these asks, on three pulls or more, tell authors to stop using. */
function shunnedIn(asks: Ask[], index: AskIndex, catalogue: Catalogue): string[] {
  const sample = asks.slice(0, SAMPLE);
  return tally(sample.flatMap(index.symbolsOf))
    .filter(([, count]) => count >= 3)
    .map(([symbol]) => symbol)
    .filter((symbol) => {
      const mentions = sample.flatMap((ask) => readMention(ask, { term: symbol, symbol }, catalogue) ?? []);
      const against = mentions.filter(({ role }) => role === "avoid").map(({ ask }) => ask);
      return countPulls(against) >= 3 && against.length * 2 > mentions.length;
    });
}
