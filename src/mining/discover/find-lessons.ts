import { groupBy, sum } from "../../collections.js";
import { isProse } from "../../paths/file-kind.js";
import { stemOf } from "../../text/extract-terms.js";
import { findSymbols } from "../../text/find-symbols.js";
import { splitWords } from "../../text/words.js";
import type { Ask } from "../types.js";
import { isPlain } from "./find-names.js";
import { quoteSentence } from "./quote-sentence.js";
import type { Discovered, Discovery } from "./to-pattern.js";
import { withoutPlease } from "./word-rule.js";

const MIN_WORDS = 7;
/** One long review must not fill the list. */
const MAX_FOR_PULL = 3;
const ACRONYM = /\b[A-Z][A-Za-z\d]{1,10}[A-Z\d]\b/g;
const UNFIT = ["leans", "points", "hedges", "passing"] as const;
const ID_WORDS = 5;

/** Facts about one place in the code, which the author took up. Ranking keeps those whose reviewer has standing. */
export function findLessons(asks: Ask[], discovery: Discovery): Discovered[] {
  const takenUp = asks.filter(({ feedback }) => {
    const { comment, outcome, nit } = feedback;
    return outcome === "accepted" && !nit && comment.path && !isProse(comment.path);
  });
  const facts = [...groupBy(takenUp, ({ feedback }) => feedback).values()].flatMap((own) =>
    best(
      own.flatMap((ask) => factsIn(ask, discovery)),
      1,
    ),
  );
  return [...groupBy(facts, ({ asks: [ask] }) => ask?.feedback.pull).values()].flatMap((own) =>
    best(own, MAX_FOR_PULL),
  );
}

function best(facts: Discovered[], count: number): Discovered[] {
  return facts.sort((a, b) => (b.confidence ?? 0) - (a.confidence ?? 0)).slice(0, count);
}

function factsIn(ask: Ask, { catalogue, ownWords }: Discovery): Discovered[] {
  const hasReason = ask.sentences.some(({ stance }) => stance === "states");
  return ask.sentences.flatMap((sentence) => {
    const quoted = quoteSentence(sentence, ask, catalogue);
    if (
      !quoted ||
      sentence.stance === "questions" ||
      /^(?:Can|Could) |\?$/.test(quoted.text) ||
      UNFIT.some((trait) => quoted.traits.has(trait))
    )
      return [];
    if (!hasReason || !quoted.traits.has("explains")) return [];
    const text = quoted.text.replace(/`[^`]*`/g, " 0 ");
    const prose = splitWords(text);
    const symbols = findSymbols(quoted.text);
    // A bare `values` is the pull's own variable.
    const names = new Set([...symbols, ...(text.match(ACRONYM) ?? [])].filter((name) => !isPlain(name)));
    const named =
      names.size + sum(ownWords.phrasesIn(prose.join(" ")).map(({ words }) => (words.length > 1 ? 0.5 : 1)));
    if (prose.length < MIN_WORDS || named < 1) return [];
    return {
      id: splitWords(quoted.text).filter(stemOf).slice(0, ID_WORDS).join(" "),
      title: withoutPlease(quoted.text),
      nature: "lesson",
      symbols,
      asks: [ask],
      confidence: Math.min(1, named / 4),
    };
  });
}
