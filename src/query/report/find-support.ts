import type { Catalogue } from "../../mining/load-catalogue.js";
import { likestSentence } from "../../mining/quote-comment.js";
import { cleanComment } from "../../mining/read/clean-comment.js";
import { findAsks } from "../../mining/read/find-asks.js";
import { readSentences } from "../../mining/read/read-sentences.js";
import type { Rule } from "../../skill/skill-schema.js";

/**
 * The sentence for which a comment is the rule's evidence, or "" if it has no words of its own. It is sought among those
 * in which mining sees the rule's check, or else among those of an ask, so that a "thanks" is not taken for it.
 */
export function supportingSentence(body: string, path: string | null, rule: Rule, catalogue: Catalogue): string {
  const sentences = readSentences(cleanComment(body).paragraphs, path, catalogue);
  const asked = findAsks(sentences, "line").flatMap((ask) => ask.sentences);
  const candidates = [
    sentences.filter(({ checks }) => [...checks.keys()].some(({ id }) => id === rule.check)),
    // Of sentences that are equally like the rule the first is taken, so requests go before statements.
    asked.toSorted((a, b) => Number(a.stance === "states") - Number(b.stance === "states")),
    sentences,
  ].find(({ length }) => length > 0);
  const texts = (candidates ?? []).map(({ text }) => text);
  return texts[likestSentence(texts, rule)] ?? "";
}
