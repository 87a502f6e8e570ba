import { countPulls, tally } from "./count-values.js";
import { findSubjects } from "./discover/find-subjects.js";
import { readMention, type Subject } from "./discover/read-role.js";
import { type SharedRequest, testRequest } from "./discover/test-request.js";
import { DEICTIC, wordTitle } from "./discover/word-title.js";
import { stemOf, termsOf } from "./extract-terms.js";
import type { AskIndex } from "./index-asks.js";
import type { Catalogue, Role } from "./load-catalogue.js";
import { splitWords } from "./read/split-words.js";
import type { Ask, Pattern } from "./types.js";

/** How many of a pattern's asks are tried for its title. */
const WORDINGS = 30;

const UNIVERSAL = /\b(?:all|every|always|never|must|have to)\b/i;

const FALLBACK_TITLES: Record<Role, (name: string) => string> = {
  use: (name) => `Use ${name} wherever it applies.`,
  avoid: (name) => `Avoid ${name}.`,
  update: (name) => `Update ${name} along with the change.`,
  move: (name) => `Put code that belongs in ${name} there.`,
};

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
    const title = request && countPulls(asks) >= minPulls && titleOf(subject, request, catalogue);
    if (!title) continue;
    for (const ask of asks) taken.add(ask);
    patterns.push(toPattern(title, subject, { ...request, asks }, index, catalogue));
  }
  return patterns;
}

/** The reviewers' own most typical sentence, as an instruction that reads well away from its diff. */
function titleOf(subject: Subject, { role, mentions, asks }: SharedRequest, catalogue: Catalogue): string | undefined {
  const opensWithVerb = (text: string) =>
    catalogue.label(splitWords(text)).some((label) => "signal" in label && label.signal === "imperative");
  const typical = asks.slice(0, WORDINGS);
  const usage = new Map(tally(typical.flatMap(({ text }) => [...new Set(termsOf(text))])));
  const wordings = mentions
    .filter(({ ask }) => typical.includes(ask))
    .flatMap(({ sentence, role: own }) => {
      const title = wordTitle(sentence.text, opensWithVerb);
      const terms = new Set(termsOf(title ?? ""));
      if (!title || !terms.has(subject.term) || title.length > 140) return [];
      // A word that several asks use belongs to the rule; one that only this ask uses belongs to its pull.
      const gain = [...terms].reduce((sum, term) => sum + ((usage.get(term) ?? 0) > 1 ? 1 : -0.7), 0);
      return {
        title,
        merit:
          gain + (own === role ? 1 : 0) + (UNIVERSAL.test(title) ? 1 : 0) - 2 * (title.match(DEICTIC)?.length ?? 0),
      };
    });
  const [best] = wordings.sort((a, b) => b.merit - a.merit);
  const atLeast = (merit: number) => (best && best.merit >= merit ? best.title : undefined);
  if (!subject.symbol) return atLeast(3.5);
  const unanimous = mentions.filter((mention) => mention.role === role).length >= Math.max(4, 0.6 * mentions.length);
  return atLeast(2) ?? (role && unanimous ? FALLBACK_TITLES[role](`\`${subject.symbol}\``) : atLeast(0));
}

function toPattern(
  title: string,
  subject: Subject,
  request: SharedRequest,
  index: AskIndex,
  catalogue: Catalogue,
): Pattern {
  const { asks, role, confidence } = request;
  const name = (subject.symbol ?? splitWords(title).filter(stemOf).slice(0, 4).join(" ")).replace(
    /([a-z])([A-Z])/g,
    "$1 $2",
  );
  const shunned = shunnedIn(asks, index, catalogue);
  return {
    id: splitWords(subject.symbol ? `${role ?? "mind"} ${name}` : name)
      .slice(0, 6)
      .join("-"),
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

/** The symbols that these asks, on three pulls or more, tell authors to stop using. */
function shunnedIn(asks: Ask[], index: AskIndex, catalogue: Catalogue): string[] {
  const sample = asks.slice(0, WORDINGS);
  return tally(sample.flatMap(index.symbolsOf))
    .map(([symbol]) => symbol)
    .filter((symbol) => {
      const mentions = sample.flatMap((ask) => readMention(ask, { term: symbol, symbol }, catalogue) ?? []);
      const against = mentions.filter(({ role }) => role === "avoid").map(({ ask }) => ask);
      return countPulls(against) >= 3 && against.length * 2 > mentions.length;
    });
}
