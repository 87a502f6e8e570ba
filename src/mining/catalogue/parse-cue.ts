import { splitWords } from "../../text/words.js";

/** The cue language of data/catalogue and data/phrases.yaml. docs/customising.md describes it. */

/** One place in a phrase. Each alternative is a run of words; a word may end in `*`, or be a `$fact`. */
export interface Slot {
  alternatives: string[][];
  /** The same for slots with the same alternatives. */
  key: string;
  /** How many words may come between the previous slot and this one. */
  gap: number;
}

export interface CuePhrase {
  slots: Slot[];
  atStart: boolean;
}

/** Phrases that must all occur, in any order. */
export type Cue = CuePhrase[];

export type WordClasses = Record<string, string[]>;

const GAPS: Record<string, number> = { ".": 1, "..": 4, "...": 12 };

/** A parser for the cues of one file. Most slots recur, so each is expanded once. */
export function cueParser(classes: WordClasses): (text: string) => Cue {
  const expanded = new Map<string, Omit<Slot, "gap">>();
  const expand = (part: string) => {
    let slot = expanded.get(part);
    if (!slot) {
      const alternatives = alternativesOf(part.split("|"), classes);
      slot = { alternatives, key: alternatives.join("|") };
      expanded.set(part, slot);
    }
    return slot;
  };
  return (text) => text.split("&").map((phrase) => parsePhrase(phrase.trim(), expand));
}

function parsePhrase(text: string, expand: (part: string) => Omit<Slot, "gap">): CuePhrase {
  const slots: Slot[] = [];
  let gap = 0;
  for (const part of text.replace(/^\^/, "").match(/\S+/g) ?? []) {
    if (Object.hasOwn(GAPS, part)) gap = GAPS[part] as number;
    else {
      const { alternatives, key } = expand(part);
      slots.push({ alternatives, key, gap });
      gap = 0;
    }
  }
  if (slots.length === 0) throw new Error("a cue needs a word on each side of &");
  return { slots, atStart: text.startsWith("^") };
}

function alternativesOf(names: string[], classes: WordClasses): string[][] {
  return names.flatMap((name) => {
    if (!name.startsWith("@")) return [wordsOf(name)];
    if (!Object.hasOwn(classes, name.slice(1))) throw new Error(`there is no word class ${name}`);
    const { [name.slice(1)]: members = [], ...others } = classes;
    return alternativesOf(members, others);
  });
}

function wordsOf(alternative: string): string[] {
  if (alternative.startsWith("$")) return [alternative];
  const words = splitWords(alternative);
  if (words.length === 0) throw new Error(`"${alternative}" holds no word`);
  return alternative.endsWith("*") ? [...words.slice(0, -1), `${words.at(-1)}*`] : words;
}
