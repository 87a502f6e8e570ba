import { groupBy } from "../../collections.js";
import { stemOf } from "../../text/extract-terms.js";
import { asksOf } from "../count-pulls.js";
import type { Catalogue } from "../load-catalogue.js";
import { underReview } from "./read-ask.js";
import type { Discovered, Discovery } from "./to-pattern.js";
import { wordRule } from "./word-rule.js";

/** A call such as `ledger_flush(`. */
const CALL = /\b\w{2,60}_[a-z]{3,20}(?=\()/g;
/** The verb of "maybe flush it", "should we flush" or "should it be flushed". */
const ASKED_VERB =
  /\b(?:should|could|can|must|maybe|please|(?:need|try|want) to)(?: we| you| it| this| the \w+)?(?: also)? (?:be ([a-z]+ed)|([a-z]+))\b/gi;
/** When so many functions end in a word, it names an operation that the project has for each of its types. */
const MIN_FUNCTIONS = 3;
const CONFIDENCE = 0.5;

/** "Please flush this" asks for `ledger_flush` or `index_flush`, and names neither. */
export function findOperations({ index, catalogue, recurs }: Discovery): Discovered[] {
  const openers = index.asks.filter(({ feedback: { comment } }) => comment.hunk && comment.replyTo === null);
  const called = new Set<string>();
  for (const ask of openers) for (const name of underReview(ask).match(CALL) ?? []) called.add(name);
  const calls = groupBy(called, (name) => stemOf(lastWordOf(name)));
  const requests = openers.flatMap((ask) =>
    ask.sentences.flatMap((sentence) =>
      [...sentence.text.matchAll(ASKED_VERB)].map(([, passive, active = ""]) => {
        return { ask, sentence, role: "use" as const, stem: stemOf(passive ?? active) };
      }),
    ),
  );
  return [...groupBy(requests, ({ stem }) => stem)].flatMap(([stem, own]) => {
    const symbols = calls.get(stem) ?? [];
    const verb = stem && lastWordOf(symbols[0] ?? "");
    const asks = asksOf(own);
    if (!verb || symbols.length < MIN_FUNCTIONS || !recurs(asks) || isEveryday(verb, catalogue)) return [];
    const rule = wordRule(asks, own, `Mind the \`_${verb}\` functions`, catalogue);
    return { id: `${verb} functions`, ...rule, symbols, confidence: CONFIDENCE };
  });
}

function lastWordOf(name: string): string {
  return name.slice(name.lastIndexOf("_") + 1);
}

/** "Add" and "check" open orders in any review. */
function isEveryday(verb: string, catalogue: Catalogue): boolean {
  return catalogue.label([verb], []).some((label) => "signal" in label && label.signal === "imperative");
}
