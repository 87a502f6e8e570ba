import { prefixStems } from "../../text/words.js";

/** Numbers stand for the terms: they are far quicker to pair and to look up than strings. */
export interface Terms {
  stems: number[];
  /** Pairs of neighbouring tokens with the names blanked, which tell a condition from a signature or a message. */
  shape: number[];
}

/** Keeps a pair a small integer. Past this many kinds of token, some pairs would share a number. */
const PAIR_BASE = 2 ** 15;

/** Only the numbers of one reader can be compared. It analyses each distinct token once. */
export function termReader(): (text: string) => Terms {
  const stemNumber = numbering();
  const kindNumber = numbering();
  const lineBreak = kindNumber("\n");
  const known = new Map<string, { stems: number[]; kind: number }>();

  return (text) => {
    const terms: Terms = { stems: [], shape: [] };
    let previous = lineBreak;
    for (const token of `${text}\n`.match(/\w+|[^\w\s]{1,2}|\n/g) ?? []) {
      let read = known.get(token);
      if (!read) {
        read = { stems: prefixStems(token).map(stemNumber), kind: kindNumber(kindOf(token)) };
        known.set(token, read);
      }
      for (const stem of read.stems) terms.stems.push(stem);
      if (previous !== lineBreak || read.kind !== lineBreak) terms.shape.push(previous * PAIR_BASE + read.kind);
      previous = read.kind;
    }
    return terms;
  };
}

function numbering(): (text: string) => number {
  const numbers = new Map<string, number>();
  return (text) => numbers.get(text) ?? numbers.set(text, numbers.size).size - 1;
}

/** Short lower-case words are kept, as the keywords of every language are among them. */
function kindOf(token: string): string {
  if (/^([a-z]{2,6}|\W+)$/.test(token)) return token;
  if (/^\d/.test(token)) return "0";
  return /^[A-Z_]+$/.test(token) ? "A" : "a";
}
