import { stemOf } from "../../text/extract-terms.js";
import { splitWords } from "../../text/words.js";
import type { Catalogue, Role } from "../load-catalogue.js";
import type { Ask } from "../types.js";

/** What a rule is about: a symbol as reviewers spell it, or the stem of a word. */
export interface RuleSubject {
  term: string;
  symbol?: string;
}

export interface Mention {
  ask: Ask;
  /** The sentence that names the subject. */
  sentence: Ask["sentences"][number];
  /** What the reviewer wants done about the subject. */
  role: Role | undefined;
}

/** How an ask speaks of the subject, if it does. */
export function readMention(ask: Ask, subject: RuleSubject, catalogue: Catalogue): Mention | undefined {
  const mentions = ask.sentences.flatMap((sentence) => {
    const words = masked(splitWords(sentence.text), subject);
    if (!words) return [];
    const roles = catalogue.roles(words);
    const [best] = roles.sort(
      (a, b) => Number(b.role === "avoid") - Number(a.role === "avoid") || b.strength - a.strength,
    );
    // To bring up a name that the code under review lacks is to ask for it.
    const { hunk } = ask.feedback.comment;
    const introduced = subject.symbol && hunk && sentence.stance !== "states" && !hunk.includes(subject.symbol);
    return { ask, sentence, role: best?.role ?? (introduced ? ("use" as const) : undefined) };
  });
  return mentions.find(({ role }) => role) ?? mentions[0];
}

/** The words with `$name` in the subject's place, for the cues of the roles. */
function masked(words: string[], { term, symbol }: RuleSubject): string[] | undefined {
  const run = symbol ? splitWords(symbol) : [term];
  const at = words.findIndex((word, start) =>
    symbol
      ? run.every((part, i) => words[start + i] === part)
      : stemOf(word) === term || word + words[start + 1] === term,
  );
  return at < 0 ? undefined : words.toSpliced(at, run.length, "$name");
}
